"""`alec robot probe` and `calibrate`, with the test as the person beside the robot."""

import math
import signal
import subprocess
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest
from support.processes import ALEC, wait_until

from khepera_driver.bringup.calibrate import calibrate
from khepera_driver.bringup.maneuvers import Session
from khepera_driver.calibration import load_calibrated
from khepera_driver.robot_model import load_robot
from khepera_driver.serial.khepera import Khepera
from khepera_driver.settings import PortSettings
from khepera_driver.support.errors import UserError
from khepera_driver.support.process import STOP_SIGNALS
from khepera_driver.support.yaml_files import write_yaml

ROOM = "arena: {x: [0, 2], y: [0, 2]}\nlamps: [{position: [1.5, 1.5]}]"


@pytest.fixture(autouse=True)
def _keep_signal_handlers():
    handlers = {number: signal.getsignal(number) for number in STOP_SIGNALS}
    Path("room.yaml").write_text(ROOM)
    yield
    for number, handler in handlers.items():
        signal.signal(number, handler)


class Person:
    """Answers a program's questions by moving the emulated robot and reading its true pose."""

    def __init__(self, robot, radius):
        self.robot, self.radius, self.mark = robot, radius, 0

    def put(self, x, y, degrees):
        self.mark = self.robot.cause(f"place {x},{y},{degrees}")

    def __call__(self, question):
        near = self.radius + 0.01
        for words, place in {
            "1/4": (0.5, 0.5, 0),
            "nothing near": (0.5, 0.5, 0),
            "2/4": (1.5 - near, 1.5, 0),
            "3/4": (0.5, 0.5, 0),
            "will spin": (0.5, 0.5, 0),
            "4/4": (2 - self.radius - 1e-5, 0.5, 0),
            "left of": (0.5, 2 - near, 0),
            "right of": (0.5, near, 0),
            "behind": (near, 0.5, 0),
            "Make room": (0.5, 0.5, 0),
        }.items():
            if words in question:
                self.put(*place)
                return ""
        x, y, heading = self.robot.pose()
        if "in mm" in question:
            return f"{1000 * math.dist((x, y), (0.5, 0.5)):.1f}".replace(".", ",")
        if "degrees past" in question:
            return str(round(math.degrees(heading)))
        return "y" if x > 0.55 and 1.2 < heading < 2.2 else "n"


def converse(program, person):
    """Answer each question that a program prints, until it ends."""
    seen = 0
    while wait_until(lambda n=seen: program.poll() is not None or _asks(program.output[n:])):
        if program.poll() is not None:
            return
        question, seen = program.output[seen:].splitlines()[-1], len(program.output)
        program.stdin.write(f"{person(question)}\n".encode())
        program.stdin.flush()


def _asks(text):
    return text.endswith((". ", "? ", ": ", "] "))


def test_probe_tells_what_is_there_and_does_not_move_it(emulate, alec):
    robot = emulate("khepera4")
    said = alec(f"robot probe --port {robot.port} --seconds 0.2 --serial-trace t.txt").ends_with(0)
    for fact in ("115200 baud", "Khepera IV, firmware B,5", "7.90 V, 80%", "proximity", "62.5 ms"):
        assert fact in said
    assert {(row["left"], row["right"]) for row in robot.rows} == {("0", "0")}
    assert "< b'b" in Path("t.txt").read_text()


@pytest.mark.parametrize(("mirrored", "code"), [(False, 0), (True, 1)])
def test_probe_checks_the_sensor_order_and_the_wheels(emulate, start, mirrored, code):
    model = load_robot("khepera2").model_dump()
    model["sensors"] = model["sensors"][::-1] if mirrored else model["sensors"]
    write_yaml(Path("mine"), model)
    robot = emulate("mine", "--lockstep --world room.yaml")
    line = f"robot probe --port {robot.port} --seconds 0.1 --check-sensors --check-wheels"
    program = start(*ALEC, *line.split(), stdin=subprocess.PIPE)
    converse(program, Person(robot, 0.035))
    said = program.ends_with(code)
    assert "wheels    ok" in said
    assert ("sensors   WRONG" in said) == mirrored


@pytest.mark.parametrize(("model", "inverted"), [("khepera2", False), ("khepera4", True)])
def test_calibration_recovers_a_robot_that_differs_from_its_model(emulate, model, inverted):
    nominal, rng = load_robot(model), np.random.default_rng(3)
    spread = rng.uniform([30, 0.7, 0.85], [170, 1.3, 1.15], (8, 3)).tolist()
    truth = {
        "robot": model,
        "wheels": {"scale": 1.04, "base": nominal.wheels.base * 0.97},
        "sensors": [dict(zip(("baseline", "gain", "stretch"), row, strict=True)) for row in spread],
        "light": {"dark": 440, "bright": 60, "inverted": inverted},
    }
    write_yaml(Path("truth.yaml"), truth)
    robot = emulate(model, "--lockstep --world room.yaml --calibration truth.yaml")
    with closing(Khepera(PortSettings(port=robot.port), nominal)) as khepera:
        measured = calibrate(Session(khepera, Person(robot, nominal.contact_radius)))
    write_yaml(Path("measured.yaml"), measured.model_dump())

    true, found = (load_calibrated(model, f"{name}.yaml") for name in ("truth", "measured"))
    assert found.wheels.count_length == pytest.approx(true.wheels.count_length, rel=0.01)
    assert found.wheels.base == pytest.approx(true.wheels.base, rel=0.01)
    assert (found.light.dark, found.light.inverted) == (pytest.approx(440, abs=10), inverted)
    distances = np.linspace(0.1, 0.9, 9) * nominal.diameter
    for actual, fitted in zip(true.sensors, found.sensors, strict=True):
        expected = true.wall_reading(actual, distances)
        assert found.wall_reading(fitted, distances) == pytest.approx(expected, rel=0.12)


def test_calibrate_writes_a_file_that_trials_read_and_never_overwrites_one(emulate, start, alec):
    robot = emulate("khepera1", "--lockstep --world room.yaml")
    line = f"robot calibrate --port {robot.port} --robot khepera1 --out mine.yaml"
    program = start(*ALEC, *line.split(), stdin=subprocess.PIPE)
    converse(program, Person(robot, 0.0275))
    program.ends_with(0)
    assert "exists already" in alec(line).ends_with(2)
    alec("train --robot khepera1 --calibration mine.yaml --steps 100 --out run").ends_with(0)
    assert load_robot("run/robot.yaml") == load_calibrated("khepera1", "mine.yaml")


def test_ctrl_c_during_a_move_stops_the_wheels(emulate, start):
    robot = emulate("khepera2", "--world room.yaml --start 1,1,0")
    line = f"robot probe --port {robot.port} --seconds 0.1 --check-wheels"
    program = start(*ALEC, *line.split(), stdin=subprocess.PIPE)
    program.stdin.write(b"\n")
    program.stdin.flush()
    wait_until(robot.is_moving)
    program.press_ctrl_c()
    assert "the robot is stopped" in program.ends_with(2)
    wait_until(robot.is_still)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("robot: khepera1", "made for robot khepera1, not khepera2"),
        ("robot: khepera2\nsensors: [{gain: 1}]", "has 1 entries; give 8"),
        ("robot: khepera2\nwheels: {scael: 1}", "did you mean 'scale'"),
        ("robot: khepera2\nlight: {dark: 50, bright: 500}", "lower reading for bright"),
    ],
)
def test_a_calibration_that_does_not_fit_is_refused(content, message):
    Path("c.yaml").write_text(content)
    with pytest.raises(UserError, match=f"c.yaml.*{message}"):
        load_calibrated("khepera2", "c.yaml")
