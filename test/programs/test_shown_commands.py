"""The commands that the manual shows, run page by page as printed, only for fewer steps."""

import re
import shlex
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest
from support.bags import write_square_trial
from support.builders import REPOSITORY
from support.manual import PAGES, blocks, commands
from support.processes import wait_until
from support.ros import needs

from alec_ros.cli.main import build_parser
from alec_ros.settings import ReplaySettings, RunSettings
from khepera_driver.support.settings import declarations

SHORTER = {
    "train": "--steps 5000",
    "run": "--steps 20",
    "study": "--trials 2 --steps 1000 --period 500 --workers 1",
    "affordance study": "--trials 1 --epochs 2 --sequences 20 --sequence-steps 5 --goals 1",
}
# They need a person at the robot, an interruption or a cluster, and have tests of their own.
ELSEWHERE = re.compile(r"ttyUSB0|run --resume|--scheduler|robot_\*|--resume runs/a$")


@pytest.mark.parametrize("page", PAGES)
def test_every_command_has_only_options_that_exist(page):
    for words in commands(page, "alec"):
        assert build_parser().parse_args(words[1:]).handler
    known = {name for model in (RunSettings, ReplaySettings) for name, _ in declarations(model)}
    for _, _, _, file, *arguments in commands(page, "ros2 launch"):
        assert (REPOSITORY / "launch" / file).is_file()
        assert {word.partition(":=")[0] for word in arguments} <= known | {"resume", "params_file"}


@pytest.mark.parametrize("page", PAGES)
def test_every_link_leads_to_a_file_and_a_heading(page):
    for target, heading in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", PAGES[page].read_text()):
        path = PAGES[page].parent / target if target else PAGES[page]
        assert path.exists()
        if heading:
            titles = re.findall(r"^#+ (.*)", path.read_text(), re.M)
            assert heading in {re.sub(r"[^\w -]", "", t.lower()).replace(" ", "-") for t in titles}


@pytest.mark.parametrize(
    ("page", "before"),
    [
        ("README", ""),
        ("affordances", ""),
        ("bringup", ""),
        ("explorer", "run --controller explorer --robot khepera2 --out runs/a"),
        ("reports", "train --out runs/a"),
        ("studies", ""),
        ("trials", "train --out runs/a"),
    ],
)
def test_a_pages_commands_work_in_their_order(alec, page, before):
    write_square_trial("my_bag")
    Path("my_study.yaml").write_text(blocks("studies", "yaml")[0])
    Path("lab.yaml").write_text(blocks("worlds", "yaml")[0])
    Path("ours.yaml").write_text("robot: khepera2")
    lines = [before, *(shlex.join(words[1:]) for words in commands(page, "alec"))]
    for line in (line for line in lines if line and not ELSEWHERE.search(line)):
        if line.startswith("run") and not find_spec("rclpy"):
            pytest.skip("rclpy is not installed")
        fewer = next((more for name, more in SHORTER.items() if line.startswith(f"{name} ")), "")
        program = alec(f"{line.replace('/tmp/', '')} {fewer}")
        if line.startswith("robot emulate"):
            wait_until(Path("khepera").exists)
        else:
            program.ends_with(0)


@needs("rclpy")
def test_the_reference_is_what_the_declarations_give(start):
    written = start(sys.executable, REPOSITORY / "scripts/write_reference.py").ends_with(0)
    assert written == PAGES["reference"].read_text(), "run make reference"
