"""How every program of the project starts and ends. Light, so that it is imported first."""

import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FrameType

from khepera_driver.support.errors import UserError

STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT)
INTERRUPTED = 130
FIRST_PARENT = os.getppid()  # Noted at once, since it may go while the libraries load.


def run_program(main: Callable[[], int]) -> int:
    """Run `main` with one math thread, and with no traceback for a signal or a user's fault."""
    for library in ("OMP", "MKL", "OPENBLAS"):
        os.environ[f"{library}_NUM_THREADS"] = "1"
    sys.stdout.reconfigure(errors="replace")  # type: ignore[union-attr]
    # Until a StopRequest exists nothing is at stake, and an exception could land in any import.
    _on_stop_signals(_exit_at_once)
    try:
        return main()
    except UserError as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
    except ModuleNotFoundError as error:
        print(
            f"error: {sys.executable} has no module '{error.name}'; install alec_ros with pip in"
            " that Python, or build it with `python -m colcon build` from the one that has it",
            file=sys.stderr,
        )
        return 2
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1


class StopRequest:
    """Turns the stop signals into a flag, so that stopping and saving are never cut short."""

    def __init__(self, *, with_parent: bool = False) -> None:
        self._signalled = False
        self._parent = FIRST_PARENT if with_parent else None
        _on_stop_signals(self._note)

    def __bool__(self) -> bool:
        return self._signalled or self._parent not in (None, os.getppid())

    @contextmanager
    def at_once(self) -> Iterator[None]:
        """Let a signal end the program during a wait in which nothing is at stake."""
        _on_stop_signals(_exit_at_once)
        try:
            yield
        finally:
            _on_stop_signals(self._note)

    def _note(self, _signal: int, _frame: FrameType | None) -> None:
        self._signalled = True


def stop_on_hangup() -> None:
    """Override nohup: a robot must not drive on when its terminal has gone."""
    signal.signal(signal.SIGHUP, signal.getsignal(signal.SIGTERM))


def _exit_at_once(_signal: int, _frame: FrameType | None) -> None:
    os._exit(INTERRUPTED)


def _on_stop_signals(handler: Callable[[int, FrameType | None], None]) -> None:
    for number in STOP_SIGNALS:
        # nohup asks that a closed terminal be ignored.
        if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, handler)
    signal.pthread_sigmask(signal.SIG_UNBLOCK, STOP_SIGNALS)
