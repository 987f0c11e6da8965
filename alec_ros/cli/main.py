"""The entry point. A command's module, and its heavy libraries, load only when it runs."""

import argparse
from pkgutil import resolve_name
from typing import Any

from alec_ros import __version__
from khepera_driver.support.process import run_program


def main() -> int:
    """Run `alec`."""

    def run_command() -> int:
        options = build_parser().parse_args()
        return int(resolve_name(f"alec_ros.cli.{options.handler}")(options))

    return run_program(run_command)


def build_parser() -> argparse.ArgumentParser:
    """Every command with its options."""
    from alec_ros.cli.options import PARAMS_FILE_HELP, RESUME_HELP, Parser, add_options
    from alec_ros.settings import RunSettings, TrainSettings
    from alec_ros.studies.affordance_settings import AffordanceStudyOptions, MapOptions
    from alec_ros.studies.settings import ReportOptions, StudyOptions
    from khepera_driver.bringup.settings import CalibrateSettings, CheckSettings, ProbeSettings
    from khepera_driver.serial.settings import EmulatorSettings

    parser = Parser(prog="alec", description="A Khepera robot that learns by itself.")
    parser.add_argument("--version", action="version", version=f"alec_ros {__version__}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    run = _add_command(commands, "run", "run:run", "Run one trial as a ROS 2 graph.")
    train = _add_command(commands, "train", "train:train", "Run trials at full speed, without ROS.")
    run.add_argument("--resume", metavar="DIR", help=RESUME_HELP)
    train.add_argument(
        "--resume", metavar="DIR", help="Finish a run, or continue it for --steps more steps."
    )
    for command in (run, train):
        command.add_argument("--params-file", metavar="FILE", help=PARAMS_FILE_HELP)
    add_options(run, RunSettings)
    add_options(train, TrainSettings)

    study = _add_command(commands, "study", "study:study", "Run conditions by seeds, and report.")
    study.add_argument("study", metavar="NAME|FILE", help="paper, ablations, alec4, ... or YAML.")
    add_options(study, StudyOptions)

    report = _add_command(commands, "report", "report:report", "Report on runs, bags or a study.")
    report.add_argument(
        "paths", nargs="+", metavar="PATH", help="A run's or study's folder, or a bag."
    )
    add_options(report, ReportOptions)

    rules = _add_command(commands, "rules", "rules:rules", "Print an agent's rules.")
    rules.add_argument(
        "checkpoint", help="A checkpoint, a single trial's folder or a shipped agent."
    )

    world = _add_group(commands, "world", "Work with worlds.")
    check = _add_command(world, "check", "world:check", "Validate a world and draw it.")
    plan = _add_command(world, "plan", "world:plan", "Print a world at full size, to build it.")
    for command, model_name in ((check, "paper"), (plan, "khepera2")):
        command.add_argument("world", help="A shipped name, maze:SEED, a YAML file or a nav2 map.")
        command.add_argument(
            "--robot", default=model_name, help="The robot that must fit. Default: %(default)s."
        )
    plan.add_argument("--out", metavar="FILE", help="A .pdf. Default: runs/NAME-plan.pdf.")
    check.add_argument(
        "--out", metavar="FILE", help="A .png, .svg or .pdf. Default: runs/NAME.png."
    )

    affordance = _add_group(commands, "affordance", "Learn what surroundings let a body do.")
    study = _add_command(affordance, "study", "affordance:study", "Run experiments, and report.")
    study.add_argument(
        "study",
        nargs="?",
        default="paper",
        metavar="NAME|FILE",
        help="paper (the default), exploration, or YAML.",
    )
    add_options(study, AffordanceStudyOptions)
    draw = _add_command(affordance, "map", "affordance:draw_map", "Draw a model's map of a world.")
    draw.add_argument("checkpoint", help="A model of a study, or an explorer's.")
    add_options(draw, MapOptions)

    robot = _add_group(commands, "robot", "Bring up a physical robot, or emulate one.")
    for name, model, text in (
        ("probe", ProbeSettings, "Identify the robot on a port and show its sensors."),
        ("calibrate", CalibrateSettings, "Measure a robot's wheels and sensors, step by step."),
        ("check", CheckSettings, "Check contact, feeding and localization, pushing it by hand."),
        ("emulate", EmulatorSettings, "Serve a simulated robot's firmware on a pseudo-terminal."),
    ):
        add_options(_add_command(robot, name, f"robot:{name}", text), model)
    return parser


def _add_command(commands: Any, name: str, handler: str, text: str) -> argparse.ArgumentParser:
    command: argparse.ArgumentParser = commands.add_parser(name, help=text, description=text)
    command.set_defaults(handler=handler)
    return command


def _add_group(commands: Any, name: str, text: str) -> Any:
    group = commands.add_parser(name, help=text, description=text)
    return group.add_subparsers(required=True, metavar="COMMAND")
