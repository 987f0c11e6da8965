"""`alec robot emulate`: a firmware on a pseudo-terminal, paced like the real line."""

import csv
import math
import os
import select
import sys
import time
from collections import deque
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path

from khepera_driver.serial.faults import Faults
from khepera_driver.serial.firmware import FIRMWARES
from khepera_driver.serial.khepera import dialect_of
from khepera_driver.serial.protocol import Lines, parse_identity
from khepera_driver.serial.settings import EmulatorSettings, Push
from khepera_driver.serial.terminal import Terminal
from khepera_driver.settings import PAPER_PERIOD, SceneSettings
from khepera_driver.sim.motion import place, true_pose
from khepera_driver.sim.scene import Scene, load_scene
from khepera_driver.sim.simulator import new_simulator, sense
from khepera_driver.support.errors import UserError, suggest
from khepera_driver.support.files import writing
from khepera_driver.support.process import StopRequest
from khepera_driver.support.settings import validated

LOG_COLUMNS = ("time", "replied", "event", "left", "right", "leds", "x", "y", "heading", "bumped")
EVENTS = ("reboot", "unplug", "silence", "login", "place", "push")
IDLE_STEP = 0.05
SHORTEST_STEP = 0.002
SLEEP_OVERSHOOT = 0.0003
ALERT = 0.0004  # After a reply it polls for this long: waking up would be slower than a firmware.
GARBLED = b"\xf8\x80\x00"  # What a reply looks like at the wrong baud rate.


class Emulator:
    """The robot keeps driving through silence and unplugging, as a real one does."""

    def __init__(self, settings: EmulatorSettings) -> None:
        self._settings = settings
        scene = load_scene(settings.robot, settings.world, settings.calibration)
        dialect = dialect_of(scene.robot)
        self.baud = settings.baud or dialect.bauds[0]
        if self.baud not in dialect.bauds:
            raise UserError(f"this robot has no baud rate {self.baud}; use one of {dialect.bauds}")
        kind = FIRMWARES[str(scene.robot.firmware)]
        version = settings.version or kind.version
        identity = parse_identity(f"b,{version}".encode())
        if identity is None or identity.family != dialect.family:
            raise UserError(
                f"version {version} fits no Khepera {dialect.family}; write it like {kind.version}"
            )
        self._scene = Scene(identity.adapt(scene.robot), scene.world)
        simulator = new_simulator(self._scene, settings.start, settings.seed, settings.variation)
        self._firmware = kind(self._scene.robot, simulator)
        self._period = PAPER_PERIOD * (2 if self.baud == 9600 else 1)
        self._firmware.version = version + f",L{self._period * 1e6:.0f}" * settings.lockstep
        self._firmware.set_counts(*[settings.faults.first_count] * 2)
        self._firmware.run(0.0)
        self._byte_seconds = 0.0 if settings.lockstep else dialect.seconds_per_byte(self.baud)
        self._faults = Faults(settings.faults, settings.seed)
        self._terminal = Terminal(Path(settings.link).expanduser())
        self._lines, self._requests = Lines(), deque[bytes]()
        self._poll_letter: bytes | None = None
        self._at_login = self._retrying = False
        self._alert_until = 0.0
        self._outage_ends, self._ran_until = 0.0, time.monotonic()

    @property
    def pose(self) -> tuple[float, float, float]:
        """Where the robot truly is, in m and radians."""
        return true_pose(self._firmware.simulator.body)

    def serve(self, stop: StopRequest, on_ready: Callable[[], None]) -> None:
        """Answer requests until a stop is requested."""
        with ExitStack() as stack:
            path = Path(self._settings.log or os.devnull).expanduser()
            with writing(path):
                mode = "x" if self._settings.log else "w"
                self._log_file = stack.enter_context(path.open(mode, buffering=1, newline=""))
            self._log = csv.writer(self._log_file, lineterminator="\n")
            self._log.writerow(LOG_COLUMNS)
            self._note("start")
            self._terminal.plug()
            stack.callback(self._terminal.unplug)
            on_ready()
            typed = Lines() if self._settings.interactive else None
            while not stop:
                sources = [self._terminal.descriptor, sys.stdin.fileno() if typed else None]
                wait = 0 if time.monotonic() < self._alert_until else IDLE_STEP
                ready = select.select([s for s in sources if s is not None], [], [], wait)[0]
                if typed and sys.stdin.fileno() in ready:
                    data = os.read(sys.stdin.fileno(), 4096)
                    for line in typed.feed(data):
                        self._obey(line.decode(errors="replace"))
                    typed = typed if data else None
                self._serve_requests(idle=wait > 0 and not ready)

    def _serve_requests(self, idle: bool) -> None:
        arrival = time.monotonic()
        if self._outage_ends and arrival > self._outage_ends:
            self._outage_ends = 0.0
            if self._terminal.descriptor is None:
                self._terminal.plug()
            self._note("back")
        if self._catch_up() and idle and any(self._firmware.speeds):
            self._note("driving")
        data = self._terminal.read()
        if data and not self._outage_ends:
            if self._terminal.is_set_to(self.baud):
                self._requests.extend(self._lines.feed(data))
            else:
                self._terminal.write(GARBLED)
        while self._requests:
            arrival = self._answer(self._requests.popleft(), arrival)

    def _catch_up(self) -> bool:
        """Run the robot up to now, unless it is in lockstep."""
        elapsed = time.monotonic() - self._ran_until
        if self._settings.lockstep or elapsed < SHORTEST_STEP:
            return False
        self._ran_until += elapsed
        steps = math.ceil(elapsed / PAPER_PERIOD)
        for _ in range(steps):
            self._firmware.run(elapsed / steps)
        return True

    def _step_in_lockstep(self, letter: bytes) -> None:
        """A poll begins with the first reading after a speed command, and when that one recurs.

        After a B, it recurs only because the client is recovering from a fault.
        """
        reads = letter in (b"N", b"O", self._firmware.counter_letter.encode())
        recurs = letter == self._poll_letter and not self._retrying
        if letter == b"D":
            self._poll_letter = None
        elif reads and (self._poll_letter is None or recurs):
            self._poll_letter = letter
            self._firmware.run(self._period)
        self._retrying = letter == b"B"

    def _answer(self, request: bytes, arrival: float) -> float:
        """Reply when the wire would have carried the request and the reply. Give that time."""
        if event := self._faults.event():
            self._obey(event)
            return arrival
        if self._settings.lockstep:
            self._step_in_lockstep(request[:1])
        reply = b"\r\nkhepera login: " if self._at_login else self._firmware.reply(request)
        pieces, struck = self._faults.deliver(reply)
        moments = [arrival + (len(request) + 1) * self._byte_seconds]
        for pause, piece in pieces:
            moments.append(moments[-1] + pause + len(piece) * self._byte_seconds)
        # Logged while the wire is busy, so that it does not delay the next request.
        self._note(" ".join([f"request {repr(request)[2:-1]}", *struck]), arrival, moments[-1])
        for index, (_, piece) in enumerate(pieces):
            _sleep_until(moments[index + 1])
            if self._firmware.discards_pending_input and index == 0:
                self._terminal.read()
                self._forget_input()
            self._terminal.write(piece)
        self._alert_until = time.monotonic() + ALERT * (not self._settings.lockstep)
        return moments[-1]

    def _obey(self, line: str) -> None:
        event, _, argument = line.strip().partition(" ")
        try:
            if event not in EVENTS:
                raise UserError(f"unknown event '{event}'; {suggest(event, EVENTS)}")
            if event == "place":
                start = validated(SceneSettings, {"start": argument}, "place").start
                place(self._firmware.simulator.body, self._scene.start_pose(start, seed=0))
                sense(self._firmware.simulator)
            elif event == "push":
                push = validated(
                    Push, dict(zip(("mm", "degrees"), argument.split(","), strict=False)), "push"
                )
                self._firmware.push(push.mm / 1000, math.radians(push.degrees))
        except UserError as error:
            print(f"error: {error}", file=sys.stderr, flush=True)
            return
        if event == "reboot":
            self._at_login = False
            self._terminal.write(self._firmware.reboot())
        elif event == "login":
            self._at_login = True
        elif event == "unplug":
            self._terminal.unplug()
        if event in ("unplug", "silence"):
            self._outage_ends = time.monotonic() + self._settings.faults.outage
        if event not in ("place", "push"):
            self._forget_input()
        self._note(event)

    def _forget_input(self) -> None:
        self._lines = Lines()
        self._requests.clear()

    def _note(self, event: str, *span: float) -> None:
        """Log an event of this instant, or one with a start and an end on the steady clock."""
        firmware, now = self._firmware, time.time()
        began, ended = [now + moment - time.monotonic() for moment in span] or (now, now)
        state = [f"{value:.5f}" for value in self.pose] + [
            int(firmware.simulator.body["bumped"][0])
        ]
        self._log.writerow(
            [f"{began:.6f}", f"{ended:.6f}", event, *firmware.speeds, firmware.leds, *state]
        )


def _sleep_until(moment: float) -> None:
    if (remaining := moment - time.monotonic()) > SLEEP_OVERSHOOT:
        time.sleep(remaining - SLEEP_OVERSHOOT)
    while time.monotonic() < moment:
        pass
