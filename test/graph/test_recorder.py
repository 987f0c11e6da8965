"""`alec run --record`."""

import random
import resource
from pathlib import Path

import pytest
from rosbags.rosbag2 import Reader
from support.bags import STORE, bag_metadata, read_bag, recorded_steps
from support.processes import wait_until

from alec_ros.bags.reader import Bag
from alec_ros.learning.checkpoint import Checkpoint
from alec_ros.report.bag_results import bag_results
from alec_ros.report.tables import write_tables
from alec_ros.trials.folder import RunFolder
from khepera_driver.nodes import topics
from khepera_driver.nodes.messages import by_name, twist

EACH_FRAME = ("frame", "truth", "pose", "homeostasis", "lamps", "cmd_vel_agent")
LATCHED = ("run_description", "map", "robot_description", "decision", "rules")


def test_at_full_speed_the_bag_holds_every_frame_and_gives_the_live_results(alec):
    options = "--task truth --steps 20000 --period 3000 --seed 5 --speed max --namespace lab"
    alec(f"run --record {options} --out run").ends_with(0)
    messages = read_bag("run/bag")
    for name in EACH_FRAME:
        stamps = (message.header.stamp for message in messages[f"/lab/{name}"][:20_001])
        frames = [stamp.sec * 16 + stamp.nanosec / 62_500_000 for stamp in stamps]
        assert frames == list(range(1, 20_002)), name

    with Reader("run/bag") as reader:
        connections = {each.topic.removeprefix("/lab/"): each for each in reader.connections}
    for name in (*EACH_FRAME, *LATCHED):
        connection = connections[name]
        (qos,) = connection.ext.offered_qos_profiles
        durability = "TRANSIENT_LOCAL" if name in LATCHED else "VOLATILE"
        assert (qos.reliability.name, qos.durability.name) == ("RELIABLE", durability)
        assert connection.msgcount == len(messages[connection.topic]) > 0
        assert connection.digest == STORE.hash_rihs01(connection.msgtype)
    metadata = bag_metadata("run/bag")
    assert metadata["custom_data"] == {"trial": "complete"}
    assert metadata["duration"]["nanoseconds"] / 1e9 == pytest.approx(20_000 / 16, abs=8)

    results = bag_results(Bag("run"))
    write_tables(results, Path("again"))
    for name in ("metrics.csv", "trace.csv", "decisions.csv"):
        assert Path("again", name).read_bytes() == Path("run", name).read_bytes(), name
    assert results.rules == Checkpoint("run").rules()
    assert (results.settings, results.gaps) == (RunFolder("run").settings(), [])


def test_after_a_kill_the_bag_opens_lacks_a_second_at_most_and_is_partial(alec, probe):
    frames, steps_a_second = probe.collect(topics.FRAME), 4 * 16
    run = alec("run --record --speed 4 --out run")
    teleop, last = probe.publisher(topics.CMD_VEL), random.randrange(100, 200)
    probe.until(lambda: len(frames) > 20 and by_name(frames[-1])["step"] > 20)
    probe.more(frames, 3, lambda: teleop.publish(twist(0, 1)))
    probe.until(lambda: by_name(frames[-1])["step"] >= last)
    run.kill()
    run.wait()
    steps = recorded_steps("run/bag")
    assert steps == list(range(len(steps)))
    assert steps[-1] >= last - steps_a_second
    assert bag_metadata("run/bag")["custom_data"] == {"trial": "partial"}
    commands = read_bag("run/bag", "/cmd_vel", "/recorded_cmd_vel")
    assert [(name, sent[0].angular.z) for name, sent in commands.items()] == [
        ("/recorded_cmd_vel", 1)
    ]
    assert "Partial: The run was killed" in alec("report run").ends_with(0)
    assert '<span class="badge">partial' in Path("run/report.html").read_text()


def test_a_write_that_fails_ends_the_trial_and_what_was_recorded_stays(alec):
    run = alec("run --record --speed max --out run")
    wait_until(lambda: Path("run/bag/metadata.yaml").exists())
    wait_until(lambda: bag_metadata("run/bag")["message_count"] > 1000)
    # As on a full disk, the write that passes this size is cut short and the next is refused.
    resource.prlimit(run.pid, resource.RLIMIT_FSIZE, (600_000, 600_000))
    assert "error: cannot write run/bag/bag_0.mcap" in run.ends_with(2)
    record = RunFolder("run").record()
    assert record.status == "failed"
    assert Checkpoint("run").header.steps == pytest.approx(record.steps_done, abs=2)
    results = bag_results(Bag("run"))
    assert 100 < len(results.course.trace) <= record.steps_done
    assert results.gaps[0] == "bag_0.mcap breaks off early."


def test_a_disk_that_is_nearly_full_ends_the_trial_while_all_can_be_saved(alec):
    run = alec(f"run --record --disk-reserve {10**12} --out run")
    assert "error: the disk of run/bag is full" in run.ends_with(2)
    assert "is full" in RunFolder("run").record().reason
    assert recorded_steps("run/bag")[0] == 0
