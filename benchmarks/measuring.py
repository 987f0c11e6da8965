"""What the benchmarks share: the peer, and the cost of a command."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

HERE = Path(__file__).parent
ALEC = [sys.executable, "-m", "alec_ros"]


def enki_rate() -> float:
    """Enki's steps per CPU-second, now. It needs g++ and Debian's or Ubuntu's libenki-dev."""
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder) / "enki_bench"
        subprocess.run(["g++", "-O2", "-o", program, HERE / "enki_bench.cpp", "-lenki"], check=True)
        return max(float(subprocess.check_output([program, "1000000"])) for _ in range(3))


class Cost(NamedTuple):
    """Of a process and its children; `megabytes` is the largest one's peak."""

    seconds: float
    cpu_seconds: float
    megabytes: float


def cost(*command: str) -> Cost:
    """Run a command in a scratch folder, start-up included."""
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile() as log:
        start = time.perf_counter()
        process = subprocess.Popen(command, cwd=folder, stdout=log, stderr=log)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        if status:
            log.seek(0)
            sys.exit(log.read().decode())
    return Cost(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)
