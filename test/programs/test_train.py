"""`alec train` and the other commands that need no ROS, as real processes."""

import signal
import sys
from pathlib import Path

import psutil
import pytest
from support.builders import table
from support.processes import wait_until

from alec_ros.learning.checkpoint import Checkpoint
from alec_ros.trials.folder import RunFolder


def assert_same_files(first, second, *names):
    for name in names:
        assert Path(first, name).read_bytes() == Path(second, name).read_bytes(), name


def test_n_steps_and_n_more_equal_2n_and_the_finished_folder_stays(alec):
    alec("train --steps 70150 --period 20000 --out half").ends_with(0)
    before = Path("half/metrics.csv").read_bytes()
    alec("train --resume half --steps 70150 --out resumed").ends_with(0)
    alec("train --steps 140300 --period 20000 --out whole").ends_with(0)
    assert_same_files(
        "whole", "resumed", "decisions.csv", "metrics.csv", "trace.csv", "agent.safetensors"
    )
    assert Path("half/metrics.csv").read_bytes() == before
    assert [row["period"] for row in table("whole/metrics.csv")] == list("12345678")
    assert Path("whole/trial.png").read_bytes().startswith(b"\x89PNG")
    assert "is in use" in alec("train --out whole").ends_with(2)
    assert "leave out seed" in alec("train --resume whole --seed 2").ends_with(2)
    assert "% " in alec("rules whole").ends_with(0)


def test_results_depend_on_neither_the_workers_nor_a_ctrl_c(alec):
    options = "--trials 3 --steps 1500000 --seed 11"
    stopped = alec(f"train {options} --workers 2 --checkpoint-interval 0.1 --out two")
    wait_until(Path("two/agents/trial_0001.safetensors").exists)
    stopped.press_ctrl_c()
    stopped.press_ctrl_c()
    assert "--resume two" in stopped.ends_with(130)
    assert 0 < Checkpoint("two/agents/trial_0001.safetensors").header.steps < 1_500_000
    alec("train --resume two").ends_with(0)
    assert "mean of 3 trials" in alec(f"train {options} --workers 1 --out one").ends_with(0)
    assert_same_files("one", "two", "metrics.csv", "agents/trial_0003.safetensors")


def test_a_killed_run_resumes_from_its_last_checkpoint(alec):
    killed = alec("train --steps 1500000 --checkpoint-interval 0.1 --out killed")
    wait_until(RunFolder("killed").state(1).exists)
    killed.kill()
    killed.wait()
    with Path("killed/decisions.csv").open("a") as file:
        file.write("1499999,follow_wall,-1\n14")
    alec("train --resume killed").ends_with(0)
    alec("train --steps 1500000 --out whole").ends_with(0)
    assert_same_files("whole", "killed", "decisions.csv", "metrics.csv")


def test_a_worker_that_dies_fails_the_run(alec):
    run = alec("train --trials 2 --workers 2 --steps 500000 --out run")
    (worker,) = wait_until(
        lambda: [c for c in psutil.Process(run.pid).children() if "spawn_main" in str(c.cmdline())]
    )
    worker.send_signal(signal.SIGKILL)
    assert "a worker died" in run.ends_with(2)
    assert RunFolder("run").record().status == "failed"


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("train --sed 3", "did you mean '--seed'"),
        ("train --controller alec22", "did you mean 'alec2'"),
        ("train --steps 0", "greater than or equal to 1"),
        ("train --params-file gone.yaml", "gone.yaml: No such file"),
        ("train --start 0.17,0.5,0", "inside a wall"),
        ("train --start -5,0.5,0", "outside the arena"),
        ("run --checkpoint gone.safetensors", "no such checkpoint"),
        ("world check mase", "did you mean 'maze'"),
    ],
)
def test_bad_input_gets_one_line_and_leaves_nothing(alec, line, message):
    (said,) = alec(line).ends_with(2).splitlines()
    assert message in said
    assert not Path("runs").exists()


def test_world_check_draws_a_world_whose_name_stays_text(alec):
    Path("w.yaml").write_text("name: '$\\\\broken{$'\narena: {x: [0, 1], y: [0, 2]}")
    assert "1 x 2 m" in alec("world check w.yaml --out w.svg").ends_with(0)
    assert "broken{$" in Path("w.svg").read_text()


def run_python(start, code):
    return start(sys.executable, "-c", f"import sys\nfrom alec_ros.cli.main import *\n{code}")


def test_help_loads_no_heavy_library(start):
    code = "build_parser().format_help(); print({'torch', 'numba', 'numpy'} & set(sys.modules))"
    assert run_python(start, code).ends_with(0) == "set()\n"


def test_without_ros_training_works_and_run_says_what_to_install(start):
    code = "sys.modules['rclpy'] = None; sys.argv[1:] = {!r}.split(); sys.exit(main())"
    assert "Picture" in run_python(start, code.format("train --steps 150")).ends_with(0)
    assert "[ros]" in run_python(start, code.format("run")).ends_with(2)


def test_a_missing_library_gets_one_line_with_the_remedy(start):
    code = "sys.modules['torch'] = None; sys.argv[1:] = ['train']; sys.exit(main())"
    (said,) = run_python(start, code).ends_with(2).splitlines()
    assert f"{sys.executable} has no module 'torch'" in said
    assert "python -m colcon build" in said
    assert not Path("runs").exists()


def test_a_program_uses_one_math_thread_whatever_the_shell_says(start, monkeypatch):
    monkeypatch.setenv("OMP_NUM_THREADS", "8")
    code = "sys.argv[1:] = ['rules', 'paper-maze']; main(); import torch"
    code += "; print(torch.get_num_threads())"
    assert run_python(start, code).ends_with(0).endswith("\n1\n")


def test_with_nowhere_to_keep_compiled_code_it_says_what_to_set(start, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", "/dev/null/cache")
    monkeypatch.setenv("NUMBA_CACHE_LOCATOR_CLASSES", "UserProvidedCacheLocator")
    code = "sys.argv[1:] = ['rules', 'paper-maze']; sys.exit(main())"
    (said,) = run_python(start, code).ends_with(2).splitlines()
    assert "set NUMBA_CACHE_DIR" in said
