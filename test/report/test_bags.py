"""Results from the bags of other recorders, and from broken ones. No ROS is needed."""

import math
from itertools import chain, islice
from pathlib import Path

import numpy as np
import pytest
from rosbags.rosbag2 import Reader
from support.bags import STORE, bag_metadata, square_trial, write_bag, write_square_trial

from alec_ros.bags.reader import Bag
from alec_ros.bags.replay import plan_replay
from alec_ros.bags.writer import BagTopic, BagWriter
from alec_ros.report.bag_results import bag_results
from alec_ros.report.page import write_report
from alec_ros.settings import ReplaySettings
from khepera_driver.support.errors import UserError
from khepera_driver.support.yaml_files import write_yaml


def under(namespace, messages):
    return ((f"{namespace}/{topic}", message) for topic, message in messages)


@pytest.mark.parametrize(
    ("storage", "version", "backend", "collisions"),
    [("MCAP", 9, "sim", 10), ("SQLITE3", 8, "sim", 10), ("SQLITE3", 9, "serial", 20)],
)
def test_another_recorders_bag_gives_the_measures_worked_by_hand(
    storage, version, backend, collisions
):
    write_bag("bag", under("lab/a", square_trial(backend)), storage, version)
    results = bag_results(Bag("bag"))
    assert results.curves.values[0] == pytest.approx(np.array([[0.5, 0.25, collisions, 2.97]] * 2))
    assert results.course.trace["behavior"].tolist() == [2] * 100 + [1] * 100
    assert results.course.lit[:, 0].tolist() == [True] * 100 + [False] * 100
    assert results.gaps == []


@pytest.mark.parametrize("version", [5, 6, 7])
def test_a_bag_with_an_older_distributions_metadata_opens(version):
    write_bag("bag", square_trial(), "SQLITE3", 8)
    metadata = bag_metadata("bag") | {"version": version}
    del metadata["ros_distro"]
    if version == 5:
        del metadata["custom_data"]
    for topic in metadata["topics_with_message_count"]:
        del topic["topic_metadata"]["type_description_hash"]
    write_yaml(Path("bag/metadata.yaml"), {"rosbag2_bagfile_information": metadata})
    assert bag_results(Bag("bag")).curves.values[0, 0] == pytest.approx([0.5, 0.25, 10, 2.97])


def test_a_bag_that_began_late_is_partial_also_without_its_metadata():
    messages = list(square_trial())
    late = [m for place, m in enumerate(messages) if place > 800 or m[0][0] in "rd"]
    write_bag("bag", late, "SQLITE3")
    Path("bag/metadata.yaml").unlink()
    assert bag_results(Bag("bag")).gaps == ["The bag holds 151 of 200 steps, from step 50 to 200."]


def test_a_bag_without_a_needed_topic_names_it():
    write_bag("bag", (message for message in square_trial() if message[0] != "truth"))
    results = bag_results(Bag("bag"))
    assert results.gaps == ["Nothing was recorded on truth.", "The bag holds 0 of 200 steps."]
    assert "nothing to measure" in write_report(results, Path()).read_text()


def write_flushed(messages):
    """Our writer's bag, never closed. Gives the file's size at each flush."""
    writer, sizes = BagWriter(Path("bag"), "jazzy"), []
    for time, (name, message) in enumerate(messages, start=1):
        kind = message.__msgtype__
        topic = BagTopic(f"/{name}", kind, "[]", "", "")
        writer.add(topic, time, bytes(STORE.serialize_cdr(message, kind)))
        if time % 500 == 0:
            writer.flush()
            sizes.append(Path("bag/bag_0.mcap").stat().st_size)
    return sizes


def test_a_bag_that_was_never_closed_opens_in_another_reader():
    write_flushed(square_trial())
    with Reader("bag") as reader:
        assert len(list(reader.messages())) == reader.message_count == 3000
    assert bag_metadata("bag")["custom_data"] == {"trial": "partial"}


@pytest.mark.parametrize("damage", ["cut", "changed"])
def test_what_precedes_damage_is_kept_wherever_it_is(damage):
    sizes, file = write_flushed(square_trial()), Path("bag/bag_0.mcap")
    whole = file.read_bytes()
    intact = list(Bag("bag").messages())
    for place in range(sizes[1], sizes[2] - 50, 199):
        rest = b"" if damage == "cut" else b"\xff" * 9 + whole[place + 9 :]
        file.write_bytes(whole[:place] + rest)
        kept = list(Bag("bag").messages())
        assert len(kept) >= 1000
        assert kept == intact[: len(kept)]
    file.write_bytes(whole[: sizes[1] + 100])
    results = bag_results(Bag("bag"))
    assert results.gaps[0] == "bag_0.mcap breaks off early."
    assert math.isnan(results.curves.values[0, 0, 3])


def test_of_two_robots_in_a_bag_one_must_be_chosen():
    write_bag("bag", chain(square_trial(name="first"), under("b", square_trial(name="second"))))
    with pytest.raises(UserError, match="bag has trials under /, /b"):
        bag_results(Bag("bag"))
    names = [bag_results(Bag("bag"), namespace).scene.world.name for namespace in ("/", "b")]
    assert names == ["first", "second"]


def with_description(change):
    messages = list(square_trial())
    messages[0][1].data = change(messages[0][1].data)
    return messages


@pytest.mark.parametrize(
    ("messages", "cause"),
    [
        (lambda: islice(square_trial(), 1, None), "has no run_description"),
        (lambda: chain(square_trial(), square_trial()), "several trials in a row"),
        (lambda: with_description(lambda text: "hello"), "is not a trial's"),
        (lambda: with_description(lambda t: t.replace('sion": 1', 'sion": 2')), "2 is too new"),
    ],
)
def test_a_bag_that_holds_no_one_trial_gets_one_line(messages, cause):
    write_bag("bag", messages())
    with pytest.raises(UserError, match=f"^bag.*{cause}"):
        bag_results(Bag("bag"))


@pytest.mark.parametrize("name", ["x.mcap", "x.db3", "metadata.yaml", "notes.txt"])
def test_a_folder_of_rubbish_gets_one_line(name):
    Path("bag").mkdir()
    Path("bag", name).write_text("rubbish " * 100)
    with pytest.raises(UserError, match=r"^bag[^\n]*$"):
        bag_results(Bag("bag"))


def test_a_replay_plays_no_command_and_only_where_no_graph_listens():
    write_square_trial("bag")
    settings = ReplaySettings(bag="bag", rviz=False)
    (namespace, [player]), (other, _) = (plan_replay(settings, Path("v.rviz")) for _ in range(2))
    assert namespace != other
    played = player[player.index("--topics") + 1 : player.index("--remap")]
    moved = dict(rule.split(":=") for rule in player[player.index("--remap") + 1 :])
    assert "/frame" in played
    assert moved == {topic: f"/{namespace}{topic}" for topic in played}
    assert not any("cmd_vel" in word or "clock" in word for word in player[4:])
