"""`alec robot`."""

import argparse
import math
import select
import sys
from contextlib import closing
from pathlib import Path

from alec_ros.cli.options import given
from khepera_driver.bringup import calibrate as calibrating
from khepera_driver.bringup import probe as probing
from khepera_driver.bringup.maneuvers import Session
from khepera_driver.bringup.settings import CalibrateSettings, CheckSettings, ProbeSettings
from khepera_driver.calibration import load_calibrated
from khepera_driver.odometry import Pose
from khepera_driver.robot_model import load_robot
from khepera_driver.serial.emulator import Emulator
from khepera_driver.serial.khepera import Khepera
from khepera_driver.serial.settings import EmulatorSettings
from khepera_driver.sim.scene import load_scene
from khepera_driver.support.errors import UserError
from khepera_driver.support.files import writing
from khepera_driver.support.process import StopRequest
from khepera_driver.support.settings import SettingsT, from_flat
from khepera_driver.support.yaml_files import write_yaml


def probe(options: argparse.Namespace) -> int:
    """Identify a robot, show its sensors, and run the checks that were asked for."""
    settings = _settings(options, ProbeSettings)
    if settings.calibration and not settings.robot:
        raise UserError("a calibration refines one model; give --robot too")
    robot = load_calibrated(settings.robot, settings.calibration) if settings.robot else None
    with closing(Khepera(settings, robot)) as khepera:
        return 0 if probing.probe(Session(khepera, _ask), settings) else 1


def calibrate(options: argparse.Namespace) -> int:
    """Measure a robot, and write its calibration."""
    settings = _settings(options, CalibrateSettings)
    out = Path(settings.out).expanduser()
    if out.exists():
        raise UserError(f"{out} exists already; give another --out")
    with writing(out):  # Better to learn now than after the measuring.
        out.touch()
        out.unlink()
    with closing(Khepera(settings, load_robot(settings.robot))) as khepera:
        calibration = calibrating.calibrate(Session(khepera, _ask))
    write_yaml(out, calibration.model_dump())
    print(f"Wrote {out}. Use it with calibration:=FILE or --calibration FILE.")
    return 0


def check(options: argparse.Namespace) -> int:
    """Check the sensed task in a real arena."""
    from alec_ros.arena_check import ArenaCheck

    settings = _settings(options, CheckSettings)
    scene = load_scene(settings.robot, settings.world, settings.calibration)
    if not scene.world.sources:
        raise UserError(f"world '{settings.world}' has no source to check; add one")
    start = Pose(*scene.start_pose(settings.start, settings.seed))
    with closing(Khepera(settings, scene.robot)) as khepera:
        passed = ArenaCheck(Session(khepera, _ask), scene, start, _entered).run()
    print("All is ready for a trial." if passed else "Mend what is WRONG, and check again.")
    return 0 if passed else 1


def emulate(options: argparse.Namespace) -> int:
    """Serve an emulated robot until Ctrl-C."""
    settings = _settings(options, EmulatorSettings)
    emulator = Emulator(settings)
    x, y, heading = emulator.pose
    ready = (
        f"{settings.robot} is on {settings.link} at {emulator.baud} baud, in {settings.world},"
        f" with the start {x:.3f},{y:.3f},{math.degrees(heading):.1f}"
    )
    emulator.serve(StopRequest(), lambda: print(ready, flush=True))
    return 0


def _settings(options: argparse.Namespace, model: type[SettingsT]) -> SettingsT:
    return from_flat(model, given(options, model), "arguments")


def _entered(seconds: float) -> bool:
    waiting = select.select([sys.stdin], [], [], seconds)[0]
    return bool(waiting) and _ask("") is not None


def _ask(question: str) -> str:
    try:
        return input(question)
    except EOFError:
        raise UserError("this step needs your answer; run it in a terminal") from None
