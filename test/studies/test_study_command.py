"""`alec study` as a real process, on its own workers and on those of Dask."""

import json
import os
import shutil
import sys
from pathlib import Path

import platformdirs
import psutil
import pytest
from support.builders import finished, table
from support.processes import wait_until

from alec_ros.studies.folder import StudyFolder
from alec_ros.trials.folder import measure_cells
from alec_ros.trials.measures import MEASURES, measures
from khepera_driver.support.files import shipped

STUDY = """
trials: 4
steps: 200000
settings: {world: room.yaml}
conditions: {eb2: {}, alec1: {}, alec2: {}}
claims: [{says: Rules help, condition: alec2, above: eb2}]
"""
MAIN = "from alec_ros.cli.main import main; raise SystemExit(main())"
DASK = (sys.executable, "-m", "dask")
LOOPBACK = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")


@pytest.fixture(autouse=True)
def _study_file(_in_a_scratch_folder):
    Path("lab").mkdir()
    Path("lab/s.yaml").write_text(STUDY)
    shutil.copy(shipped("world")["maze"], "lab/room.yaml")


@pytest.fixture(scope="module")
def expected():
    """The rows of metrics.csv, from one unbroken block for each condition."""
    return [
        [name, str(trial), str(1000 + trial), str(period), *measure_cells(values)]
        for name in ("eb2", "alec1", "alec2")
        for trial, done in enumerate(
            finished(range(1001, 1005), controller=name, steps=200_000).trials, start=1
        )
        for period, values in enumerate(measures(done.score.periods), start=1)
    ]


def rows():
    found = table("out/metrics.csv")
    assert list(found[0]) == ["condition", "trial", "seed", "period", *MEASURES]
    return [list(row.values()) for row in found]


def stored():
    return len(list(Path("out/trials").glob("*.json")))


def wait_for_the_end_of(processes):
    def has_ended(process):
        try:
            return process.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    assert processes
    wait_until(lambda: all(map(has_ended, processes)))


def test_results_depend_on_neither_workers_nor_ctrl_c_nor_a_kill(alec, expected):
    stopped = alec("study lab/s.yaml --out out --workers 2")
    wait_until(stored)
    workers = psutil.Process(stopped.pid).children()
    stopped.press_ctrl_c()
    stopped.press_ctrl_c()
    assert "run this again" in stopped.ends_with(130)
    wait_for_the_end_of(workers)
    assert StudyFolder("out").record().status == "interrupted"
    assert 0 < stored() < 12

    killed = alec("study lab/s.yaml --out out --workers 1")
    wait_until(lambda: "trials to run" in killed.output)
    assert "12 of 12" not in killed.output
    workers = wait_until(psutil.Process(killed.pid).children)
    killed.kill()
    wait_for_the_end_of(workers)

    assert "Rules help" in alec("study lab/s.yaml --out out --workers 1").ends_with(0)
    assert rows() == expected
    assert not Path("out/trials").exists()

    Path("lab/s.yaml").write_text(STUDY.replace("Rules help", "A new claim"))
    assert "trials to run" not in alec("study lab/s.yaml --out out").ends_with(0)
    assert "A new claim" in Path("out/report.html").read_text()
    (refusal,) = alec("study lab/s.yaml --out out --seed 7").ends_with(2).splitlines()
    assert "seed is 1001 there and 7 here" in refusal
    assert rows() == expected


def test_dask_needs_no_shared_disk_and_survives_a_killed_worker(alec, start, expected):
    start(*DASK, "scheduler", *LOOPBACK, "--port", "0", "--scheduler-file", "scheduler.json")
    announced = Path("scheduler.json")
    wait_until(lambda: announced.exists() and announced.read_text().endswith("}"))
    address = json.loads(announced.read_text())["address"]
    study = alec(f"study lab/s.yaml --out out --workers 2 --scheduler {address}")
    wait_until(lambda: "trials to run" in study.output)
    assert "Waiting for workers" in study.output
    shutil.rmtree("lab")
    shutil.rmtree("out/files")

    def start_worker(home):
        home.mkdir()
        compiled = os.environ.get("NUMBA_CACHE_DIR", platformdirs.user_cache_dir("alec_ros"))
        own = {"XDG_CACHE_HOME": str(home), "TMPDIR": str(home), "NUMBA_CACHE_DIR": compiled}
        options = (*LOOPBACK, "--no-nanny", "--nthreads", "1")
        return start(*DASK, "worker", address, *options, cwd=home, env=os.environ | own)

    homes = [Path(name).absolute() for name in ("doomed", "spared")]
    doomed, _ = map(start_worker, homes)
    wait_until(lambda: any(homes[0].rglob("room.yaml")))  # It has begun a task.
    doomed.kill()
    study.ends_with(0)
    assert rows() == expected

    code = f"import alec_ros; alec_ros.__version__ = '0'; {MAIN}"
    arguments = ["study", "temperature", "--out", "other", "--scheduler", address]
    assert "install this version" in start(sys.executable, "-c", code, *arguments).ends_with(2)


def test_without_dask_a_scheduler_gets_one_line_and_no_folder(start):
    code = f"import sys; sys.modules['distributed'] = None; {MAIN}"
    arguments = ["study", "lab/s.yaml", "--out", "out", "--scheduler", "none"]
    (said,) = start(sys.executable, "-c", code, *arguments).ends_with(2).splitlines()
    assert "alec_ros[dask]" in said
    assert not Path("out").exists()
