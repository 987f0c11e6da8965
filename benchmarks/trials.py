"""Whole learning trials through `alec train`, from the command's start to its end."""

from benchmarks.measuring import ALEC, cost, enki_rate


def main() -> None:
    """Print time, memory and the ratio to Enki."""
    enki = enki_rate()
    print(f"Enki: {enki / 1e6:.2f} M steps per CPU-second")
    cost(*ALEC, "train", "--steps", "1")  # Compile, if need be.
    print(f"alec --help: {min(cost(*ALEC, '--help').seconds for _ in range(5)):.2f} s")
    for trials, steps, world in (
        (1, 3_000_000, "maze"),
        (100, 300_000, "maze"),
        (100, 3_000_000, "maze"),
        (100, 3_000_000, "maze:11"),
    ):
        used = cost(*ALEC, "train", f"--trials={trials}", f"--steps={steps}", f"--world={world}")
        rate = trials * steps / used.cpu_seconds
        print(
            f"alec2, {trials} x {steps:,} steps in {world}: {used.seconds:.1f} s,"
            f" {rate / 1e6:.2f} M steps per CPU-second, {rate / enki:.1f}x Enki,"
            f" {used.megabytes:.0f} MB a worker"
        )
