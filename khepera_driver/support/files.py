"""Where the shipped files are, and writing that survives a crash."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from khepera_driver.support.errors import UserError, suggest


def config_folder() -> Path:
    """`config/` of the source tree, or of the prefix that pip or colcon installed into."""
    package = Path(__file__).resolve().parents[1]
    installed = [prefix / "share" / "alec_ros" / "config" for prefix in package.parents]
    return next(
        folder
        for folder in (package.parent / "config", *installed)
        if (folder / "robots" / "paper.yaml").is_file()
    )


def shipped(kind: str, suffix: str = ".yaml") -> dict[str, Path]:
    """The shipped files of a kind, such as `world`, by name."""
    plural = f"{kind[:-1]}ies" if kind.endswith("y") else f"{kind}s"
    return {path.stem: path for path in sorted((config_folder() / plural).glob(f"*{suffix}"))}


def shipped_or_path(kind: str, name: str, suffix: str = ".yaml") -> Path:
    """The file that a user means by `name`: a shipped one, or their own."""
    known = shipped(kind, suffix)
    path = known.get(name, Path(name).expanduser())
    if not path.exists():
        raise UserError(f"{kind} '{name}' is neither a file nor shipped; {suggest(name, known)}")
    return path


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Turn a failure to write `path` into one line."""
    try:
        yield
    except OSError as error:
        raise UserError(f"cannot write {path}: {error.strerror}; use another place") from None


def write_atomically(path: Path, content: bytes) -> None:
    """Readers see the old content or the new one, whatever happens to this process."""
    draft = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    with writing(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with draft.open("wb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
