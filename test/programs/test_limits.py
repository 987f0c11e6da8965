"""Input far past a limit is refused before it can fill the memory."""

import resource
import sys
from pathlib import Path

import numpy as np
import pytest

GIGABYTE = 2**30
ARENA = "arena: {x: [0, 10], y: [0, 10]}\n"
SCRIBBLE = np.random.default_rng(1).uniform(0, 9, (2000, 2)).round(3).tolist()


def nested(first, form):
    levels = (f"a{n}: &a{n} {form.format(','.join([f'*a{n - 1}'] * 9))}" for n in range(1, 12))
    return "\n".join([f"a0: &a0 {first}", *levels])


FILES = {
    "aliases": (nested("[1]", "[{}]"), "more than 120,000 values"),
    "merges": (nested("{a: 1}", "{{<<: [{}]}}"), "more than 120,000 values"),
    "boxes": (ARENA + "boxes:\n" + "- {x: [1, 2], y: [1, 2]}\n" * 70_000, "120,000 values"),
    "scribble": (f"{ARENA}walls: [{{points: {SCRIBBLE}}}]", "cross more than 100,000 times"),
}


def refusal(alec, line):
    def cap():
        resource.setrlimit(resource.RLIMIT_DATA, (2 * GIGABYTE, 2 * GIGABYTE))

    program = alec(line, preexec_fn=cap if sys.platform == "linux" else None)
    (said,) = program.ends_with(2).splitlines()
    return said


@pytest.mark.parametrize("name", FILES)
def test_a_small_file_that_stands_for_too_much_is_refused(alec, name):
    content, message = FILES[name]
    Path("world.yaml").write_text(content)
    assert message in refusal(alec, "world check world.yaml")


@pytest.mark.parametrize("command", ["world check", "rules"])
def test_a_huge_file_is_refused_unread(alec, command):
    with Path("huge.file").open("wb") as file:
        file.truncate(8 * GIGABYTE)
    assert "huge.file: larger than" in refusal(alec, f"{command} huge.file")


def test_a_plan_that_would_not_fit_in_memory_is_refused(alec):
    line = "affordance study --out a --model.members 32 --planner.candidates 2000 --goals 200"
    assert "imagined steps at once" in refusal(alec, line)
