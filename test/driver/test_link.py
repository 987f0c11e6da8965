"""The link, without ROS, against the emulator and against scripted ports."""

import os
import socket
import threading
import time
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import numpy as np
import pytest
from support.emulation import MODELS
from support.processes import wait_until

from khepera_driver.robot_model import load_robot
from khepera_driver.serial.khepera import Khepera
from khepera_driver.serial.port import LinkError
from khepera_driver.serial.terminal import Terminal
from khepera_driver.settings import PortSettings
from khepera_driver.support.errors import UserError


def connect(port, robot="khepera2", **settings):
    return closing(Khepera(PortSettings(port=port, **settings), load_robot(robot)))


@contextmanager
def scripted(answer):
    """A port on which `answer` gives the bytes that follow each request."""
    terminal, running = Terminal(Path("scripted")), True
    terminal.plug()

    def serve():
        while running:
            for line in terminal.read().splitlines():
                terminal.write(answer(line))
            time.sleep(0.001)

    thread = threading.Thread(target=serve)
    thread.start()
    try:
        yield "scripted"
    finally:
        running = False
        thread.join()
        terminal.unplug()


def test_the_baud_rate_is_found_and_b_then_a_stop_come_first_and_a_stop_last(emulate):
    robot = emulate("khepera2", "--baud 19200")
    with connect(robot.port, serial_trace="trace.txt") as khepera:
        assert khepera.link.baud == 19200
        khepera.drive(3, 3)
    wait_until(robot.is_still)
    assert [request for request in robot.requests() if request != "B"] == [
        "D,0,0",
        "D,3,3",
        "D,0,0",
    ]
    assert robot.requests()[0] == "B"
    assert "> b'D,3,3\\n'" in Path("trace.txt").read_text()


@pytest.mark.parametrize(("actual", "claimed"), [(MODELS[2], MODELS[1]), (MODELS[0], MODELS[3])])
def test_a_model_that_the_reply_contradicts_is_sent_nothing_but_b(emulate, actual, claimed):
    robot = emulate(actual)
    with pytest.raises(UserError, match=f"answers on .* but robot is {claimed}"):
        connect(robot.port, claimed)
    assert set(wait_until(robot.requests)) == {"B"}


def test_a_missing_device_says_where_to_look():
    with pytest.raises(LinkError, match="does not exist; check the cable"):
        connect("no-such-port")


def test_no_permission_says_which_group_to_join():
    terminal, user = Terminal(Path("port")), os.geteuid()
    terminal.plug()
    device = Path("port").resolve()
    device.chmod(0)
    robot, settings = load_robot("khepera2"), PortSettings(port=str(device))
    os.seteuid(user or 65534)  # Nothing is forbidden to root.
    try:
        with pytest.raises(LinkError, match="dialout"):
            Khepera(settings, robot)
    finally:
        os.seteuid(user)
        terminal.unplug()


def test_a_second_driver_finds_the_port_busy_and_disturbs_nothing(emulate):
    robot = emulate("khepera2")
    with connect(robot.port) as first:
        with pytest.raises(LinkError, match="is busy"):
            connect(robot.port)
        first.reconnect()
        assert first.poll().counts == (0, 0)
    with connect(robot.port) as next_one:
        assert next_one.identity.family == "I/II"


@pytest.mark.parametrize(
    ("reply", "message"),
    [
        (b"", "is silent .* switch the robot on"),
        (b"$GPGGA,123\r\n", "unknown reply b'.GPGGA,123'"),
        (b"x" * 3000, "unknown reply b'xxx"),
        (b"\r\nkhepera4 login: ", "login prompt.*kh4server"),
    ],
    ids=["silence", "another device", "no line end", "login"],
)
def test_what_is_no_khepera_gets_its_own_message(reply, message):
    with scripted(lambda _: reply) as port, pytest.raises(LinkError, match=message):
        connect(port)


def test_a_late_light_reply_is_not_taken_for_proximity_even_with_the_same_letter():
    # By its manual, a Khepera III answers O with n. Here replies run one request late for a while.
    replies = {b"B": b"b,1,3", b"O": b"n" + b",3000" * 12, b"N": b"n" + b",50" * 12, b"R": b"r,0,0"}
    held, asked = [], []

    def answer(line):
        asked.append(line)
        held.append(replies.get(line, b"d") + b"\n\r")
        keep = 1 if 3 <= len(asked) <= 4 else 0
        return b"".join(held.pop(0) for _ in range(len(held) - keep))

    with scripted(answer) as port, connect(port, "khepera3") as khepera:
        readings = [khepera.poll() for _ in range(3)]
        assert khepera.link.errors["missing replies"] > 0
    assert all(set(r.proximity) == {50} and set(r.light) == {3000} for r in readings)


@pytest.mark.parametrize("model", ["khepera1", "khepera3"])
def test_a_bad_line_gives_no_wrong_kind_of_reading_and_no_jump(emulate, model):
    faults = "noise 0.05", "drop 0.01", "late 0.005", "split 0.05", "reboot 0.002", "lateness 0.04"
    options = " ".join(f"--faults.{fault}" for fault in (*faults, f"first-count {2**31 - 500}"))
    robot = emulate(model, f"--lockstep --world arena --start 0.5,0.5,0 {options}")
    with connect(robot.port, model, reply_timeout=0.02) as khepera:
        wheels, readings = khepera.robot.wheels, []
        speed = round(0.04 / wheels.speed_unit)
        while len(readings) < 500:
            try:
                khepera.drive(-speed, speed)
                readings.append(khepera.poll())
            except LinkError as error:
                khepera.give_up(error)
                with suppress(LinkError):
                    khepera.reconnect()
        assert min(khepera.link.errors.values()) > 0
        assert khepera.link.errors["reboots"] > 0
    assert max(np.median(each.proximity) for each in readings) < 30
    assert min(np.median(each.light) for each in readings) > 400
    travel = np.diff([each.counts for each in readings], axis=0) * wheels.count_length
    assert abs(travel).max() < 0.012
    assert np.median(travel, axis=0) == pytest.approx([-0.0025, 0.0025], abs=1e-4)


def test_a_pyserial_url_is_a_port():
    def serve(server):
        with server.accept()[0] as client, client.makefile("rb") as lines:
            for line in lines:
                client.sendall(b"b,B,5\r\n" if line == b"B\n" else b"d\r\n")

    with socket.create_server(("127.0.0.1", 0)) as server:
        threading.Thread(target=serve, args=[server], daemon=True).start()
        with connect(f"socket://127.0.0.1:{server.getsockname()[1]}", "khepera4") as khepera:
            assert khepera.identity.version == "B,5"


def test_the_guardian_spoils_half_a_command_before_its_stop(emulate):
    robot = emulate("khepera3")
    with connect(robot.port, "khepera3") as khepera:
        khepera.drive(3000, 3000)
        khepera.link.port.write(b"D,l40000,l4")
        wait_until(robot.is_moving)
        wait_until(robot.is_still)
    assert {row["left"] for row in robot.rows} == {"0", "3000"}
