"""The lab exercise and the Python examples, run as the manual prints them."""

from pathlib import Path

from support.builders import table
from support.manual import blocks, commands

from alec_ros.learning.checkpoint import Checkpoint


def test_the_lab_exercise_works_and_shows_what_it_asks_about(alec):
    Path("wants.yaml").write_text(*blocks("lab", "yaml"))
    Path("mine.py").write_text(*blocks("lab", "python"))
    for words in commands("lab", "alec"):
        alec("", *words[1:]).ends_with(0)

    def late_energy(rows):
        return sum(float(row["energy"]) for row in rows) / len(rows)

    assert late_energy(table("learner/metrics.csv")[-5:]) > 0.4
    assert late_energy(table("random/metrics.csv")[-1:]) < 0.2
    wants = [row for row in table("wants/metrics.csv") if int(row["period"]) > 25]
    normal, never_hungry = (
        late_energy([row for row in wants if row["condition"] == name])
        for name in ("normal", "never-hungry")
    )
    assert normal > never_hungry + 0.2
    assert "nap" in {row["behavior"] for row in table("tired/decisions.csv")}
    assert Path("learner/report.html").exists()


def test_the_python_examples_run():
    names = {}
    for code in blocks("extending", "python"):
        exec(code, names)
    assert Checkpoint("agent.safetensors").header.steps == 200_000
    assert names["views"].shape == (64, 20)
