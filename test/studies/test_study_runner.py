"""The runner, on real worker processes, with a trial function that is not ALEC's."""

from contextlib import closing
from pathlib import Path

import pytest
from support.builders import table

from alec_ros.studies.folder import Condition, StudyFolder, StudyRecord
from alec_ros.studies.local_workers import LocalWorkers
from alec_ros.studies.runner import BLOCK_SIZE, blocks, run_study
from alec_ros.studies.tasks import Task
from alec_ros.studies.user_files import packed_into
from khepera_driver.support.errors import UserError


def record_of(trials=8, **conditions):
    listed = [Condition(group=name, settings=settings) for name, settings in conditions.items()]
    return StudyRecord(
        name="toy", function="toy_trials:run", trials=trials, seed=1, conditions=listed
    )


def run(record, files=None, workers=2):
    folder = StudyFolder("out")
    with closing(LocalWorkers(workers)) as pool, folder.claimed(record, files or {}):
        run_study(folder, files or {}, pool)
    return folder.record()


def squares():
    return [(row["condition"], int(row["square"])) for row in table("out/squares.csv")]


def test_any_function_gives_tables_by_condition_and_seed_and_gets_its_files(monkeypatch):
    monkeypatch.setenv("OMP_NUM_THREADS", "4")
    monkeypatch.setenv("XDG_CACHE_HOME", str(Path("cache").absolute()))
    Path("factor.txt").write_text("10")
    files = {}
    packed = packed_into(files)("file", "factor.txt")
    Path("factor.txt").unlink()
    assert run(record_of(2, a={}, b={"file": packed}), files).status == "finished"
    assert squares() == [("a", 1), ("a", 4), ("b", 10), ("b", 40)]
    assert {row["threads"] for row in table("out/worker.csv")} == {"1"}
    assert Path("out", packed).read_text() == "10"


def test_a_trial_that_raises_spares_its_block_and_alone_is_tried_again():
    study = record_of(a={"raises": 3})
    record = run(study)
    assert record.status == "failed"
    assert [(f.seed, f.reason) for f in record.failures] == [
        (3, """ZeroDivisionError("in the user's\\ncode")""")
    ]
    assert squares() == [("a", seed**2) for seed in (1, 2, 4, 5, 6, 7, 8)]
    Path("mended").touch()
    Path("calls.log").unlink()
    record = run(study)
    assert (record.status, record.failures) == ("finished", [])
    assert Path("calls.log").read_text() == "3\n"
    assert squares() == [("a", seed**2) for seed in range(1, 9)]


def test_a_trial_that_kills_every_worker_fails_alone():
    (failure,) = run(record_of(4, a={"dies": 2})).failures
    assert (failure.seed, failure.reason) == (2, "its worker died with code -9")
    assert squares() == [("a", 1), ("a", 9), ("a", 16)]


def test_a_death_that_is_no_trials_fault_costs_no_trial():
    Path("die_once").touch()
    assert run(record_of(1, a={}), workers=1).status == "finished"
    assert Path("calls.log").read_text() == "1\n1\n"


def test_a_folder_is_refused_if_it_holds_anything_else_or_is_at_work():
    study = record_of(a={"x": 1})
    with StudyFolder("out").claimed(study, {}), pytest.raises(UserError, match="stop that process"):
        run(study)
    with pytest.raises(UserError, match="x of a is 1 there and 2 here"):
        run(record_of(a={"x": 2}))
    Path("out/study.yaml").write_text("conditions: {mine: {}}")
    with pytest.raises(UserError, match="out is in use"):
        run(study)
    assert Path("out/study.yaml").read_text() == "conditions: {mine: {}}"


@pytest.mark.parametrize(
    ("conditions", "trials", "workers", "sizes"),
    [
        (9, 100, 2, [50] * 18),
        (3, 50, 2, [50, 25, 25, 25, 25]),
        (1, 10, 2, [5, 5]),
        (1, 3, 8, [1, 1, 1]),
        (1, 101, 1, [33, 34, 34]),
    ],
)
def test_blocks_are_large_but_leave_no_worker_idle(conditions, trials, workers, sizes):
    whole = [Task("f", index, {}, {}, range(trials)) for index in range(conditions)]
    cut = blocks(whole, workers)
    assert [len(task.seeds) for task in cut] == sizes
    assert max(sizes) <= BLOCK_SIZE
    assert [seed for task in cut for seed in task.seeds] == [*range(trials)] * conditions
