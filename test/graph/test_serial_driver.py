"""The driver never leaves the robot running: real processes, real signals, an emulated robot."""

import signal
import sys
from pathlib import Path

import numpy as np
import pytest
from diagnostic_msgs.msg import DiagnosticStatus
from support.builders import table
from support.driving import Spinning, start_agent
from support.emulation import node
from support.processes import wait_until
from support.ros import needs

from alec_ros.trials.folder import RunFolder
from khepera_driver.arbiter import Source
from khepera_driver.nodes import topics
from khepera_driver.nodes.messages import by_name, stamp_of

OPEN_FLOOR = "--world arena --start 0.6,0.6,0"


@pytest.mark.parametrize(
    ("name", "model"),
    [
        ("SIGINT", "khepera2"),
        ("SIGTERM", "khepera3"),
        ("SIGHUP", "khepera1"),
        ("SIGKILL", "khepera4"),
    ],
)
def test_the_wheels_stop_when_the_driver_gets_a_signal(start, probe, emulate, name, model):
    spinning = Spinning(start, probe, emulate(model, OPEN_FLOOR), model, wrapper=["nohup"])
    spinning.signal_group(signal.Signals[name])
    spinning.until(spinning.robot.is_still)
    spinning.driver.ends_with(-9 if name == "SIGKILL" else 0)
    assert spinning.robot.requests()[-1] in ("D,0,0", "D,l0,l0")


def test_the_wheels_stop_when_a_callback_of_the_driver_raises(start, probe, emulate):
    fault = "import khepera_driver.nodes.robot as r; r.RobotNode._on_leds = lambda *_: 1 / 0"
    with_fault = (sys.executable, "-c", f"import sys; {fault}; exec(sys.argv[3])")
    spinning = Spinning(start, probe, emulate("khepera2", OPEN_FLOOR), wrapper=with_fault)
    leds = probe.publisher(topics.LEDS)
    probe.until(spinning.driver.poll, doing=lambda: leds.publish(topics.LEDS.type(data=1)))
    assert "ZeroDivisionError" in spinning.driver.output
    assert spinning.robot.is_still()


def test_a_frozen_driver_is_stopped_and_drops_its_old_command_on_waking(start, probe, emulate):
    spinning = Spinning(start, probe, robot := emulate("khepera2", OPEN_FLOOR))
    frames = probe.collect(topics.FRAME)
    spinning.signal_group(signal.SIGSTOP)
    spinning.until(robot.is_still)
    stopped = len(robot.rows)
    spinning.signal_group(signal.SIGCONT)
    probe.until(lambda: "is back" in spinning.driver.output)
    probe.more(frames, 8)
    assert {row["left"] for row in robot.rows[stopped:]} == {"0"}


def test_the_wheels_stop_when_the_drivers_parent_goes(start, probe, emulate):
    shell = ("sh", "-c", '"$@" & wait', "sh")
    spinning = Spinning(start, probe, emulate("khepera2", OPEN_FLOOR), wrapper=shell)
    spinning.driver.kill()
    spinning.until(lambda: probe.node.count_publishers("/frame") == 0 or spinning.robot.is_still())
    spinning.until(spinning.robot.is_still)
    assert spinning.robot.requests()[-1] == "D,0,0"


def test_without_its_guardian_the_driver_stops_the_wheels_and_ends(start, probe, emulate):
    spinning = Spinning(start, probe, emulate("khepera2", OPEN_FLOOR))
    spinning.kill_guardian()
    spinning.until(spinning.robot.is_still)
    assert "guardian" in spinning.driver.ends_with(2)


def test_the_wheels_stop_when_the_selector_dies(start, emulate):
    robot = emulate("khepera2", OPEN_FLOOR)
    nodes = start_agent(start, robot)
    wait_until(robot.is_moving)
    nodes["selector"].kill()
    wait_until(lambda: robot.is_still() and "No fresh command" in nodes["driver"].output)
    assert nodes["driver"].poll() is None


def test_after_each_fault_it_stops_first_and_runs_on_without_a_jump(start, probe, emulate):
    robot = emulate("khepera2", f"{OPEN_FLOOR} --faults.outage 0.8 --faults.first-count 500000")
    frames, health = probe.collect(topics.FRAME), probe.collect(topics.DIAGNOSTICS)
    spinning = Spinning(start, probe, robot)
    for event, words in (("unplug", "has gone"), ("silence", "silent"), ("reboot", "rebooted")):
        row = robot.cause(event)
        spinning.until(lambda w=words: any(w in each.status[0].message for each in health))
        assert health[-1].status[0].level == DiagnosticStatus.ERROR
        spinning.until(lambda r=row: "N" in robot.requests(r)[4:] and robot.is_moving())
        spinning.until(lambda: health[-1].status[0].level == DiagnosticStatus.OK)
        if event != "reboot":
            assert next(each for each in robot.requests(row) if each != "B") == "D,0,0"
    robot.cause("login")
    spinning.until(lambda: "login prompt" in health[-1].status[0].message)
    counts = [by_name(frame)["right_count"] for frame in frames]
    seconds = np.diff([stamp_of(frame.header) for frame in frames]) / 1e9
    assert np.all(np.diff(counts) >= 0)
    assert np.all(np.diff(counts) <= 100 + 400 * seconds)
    assert counts[0] < 1000


def test_a_slow_line_gets_a_longer_period(start, probe, emulate):
    robot = emulate("khepera1", "--baud 9600 --faults.latency 0.016")
    start(*node("driver", robot="khepera1", port=robot.port, control_period=0.02))
    (frame,) = probe.more(probe.collect(topics.FRAME), 1)
    assert by_name(frame)["period"] >= 0.14


def test_it_unwinds_the_cable_and_backs_off_a_wall_and_says_why(start, probe, emulate):
    robot = emulate("khepera3", "--world arena --start 2.28,1,0 --version 3,1")
    frames = probe.collect(topics.FRAME)
    spinning = Spinning(start, probe, robot, "khepera3", max_turns=1, max_stall=0.3)

    def protecting():
        return frames and by_name(frames[-1])["source"] == Source.PROTECTION

    spinning.until(protecting, forward=0.1, turn=0)
    assert by_name(frames[-1])["forward"] < 0
    assert "M" in robot.requests()
    spinning.until(lambda: not protecting(), turn=4)
    spinning.until(protecting, turn=4)
    assert by_name(frames[-1])["turn"] == pytest.approx(-1.5, abs=0.01)
    assert "backing off" in spinning.driver.output
    assert "unwinding" in spinning.driver.output


def test_the_driver_refuses_simulated_time(start):
    said = start(*node("driver", robot="khepera2", port="x", use_sim_time="true")).ends_with(2)
    assert "use_sim_time" in said


def test_alec_feeds_itself_through_the_driver_from_sensors_alone(alec, emulate):
    scene = "--robot khepera2 --world arena"
    alec(f"train {scene} --task sensed --steps 600000 --out trained").ends_with(0)
    robot = emulate("khepera2", f"--lockstep {OPEN_FLOOR} --baud 9600")
    options = (
        f"--backend serial --port {robot.port} --checkpoint trained --energy-task.autonomy 4000"
    )
    said = alec(
        f"run {scene} --start 0.6,0.6,0 {options} --steps 5000 --record --out run"
    ).ends_with(0)
    assert "backend was sim and is now serial" in said
    assert "estimated" in said
    assert RunFolder("run").settings().task == "sensed"
    energy = [float(row["energy"]) for row in table("run/trace.csv")]
    assert np.diff(energy).clip(0).sum() > 0.3
    alec("report run/bag --out report").ends_with(0)
    assert table("report/report_files/metrics.csv") == table("run/metrics.csv")
    assert robot.is_still()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--backend serial --robot khepera2", "needs a port"),
        ("--backend serial --port x", "needs the model"),
        ("--backend serial --port x --robot khepera2 --task truth", "set task to sensed"),
        ("--backend serial --port x --robot khepera2", "give start"),
        ("--port x", "set backend to serial"),
    ],
)
def test_settings_that_do_not_fit_the_back_end_are_refused(alec, options, message):
    assert message in alec(f"run {options}").ends_with(2)
    assert not Path("runs").exists()


@needs("launch_ros")
@needs("colcon_core")
def test_both_launch_files_drive_a_serial_robot(launch, emulate, probe):
    robot = emulate("khepera2", OPEN_FLOOR)
    serial = f"backend:=serial robot:=khepera2 port:={robot.port}"
    alone = launch(f"khepera.launch.py {serial}")
    assert by_name(probe.more(probe.collect(topics.FRAME), 1)[0])["source"] == Source.NONE
    alone.press_ctrl_c()
    alone.ends_with(0)
    assert "does not exist" in launch(f"khepera.launch.py {serial}x").ends_with(1)

    trial = launch(f"alec.launch.py {serial} world:=arena start:=0.6,0.6,0 out:=run")
    wait_until(robot.is_moving)
    trial.terminate()
    wait_until(robot.is_still)
    wait_until(lambda: RunFolder("run").record().status == "interrupted")
