"""Other controllers, and parts of the user's own, make the same trial in the graph."""

from pathlib import Path

import pytest
from support.builders import REPOSITORY, table

EXAMPLES = REPOSITORY / "examples"
OWN_PARTS = (
    f"--behaviors follow_wall,seek_light,{EXAMPLES}/behavior.py:bask"
    f" --variables {EXAMPLES}/variable.py:coolness --controller eb"
)


@pytest.mark.parametrize(
    ("options", "column"),
    [(OWN_PARTS, "q_bask"), ("--controller handcrafted", "energy")],
    ids=["own", "handcrafted"],
)
def test_the_graph_agrees_with_the_engine_and_its_bag_is_reported(alec, options, column):
    graph = alec(f"run {options} --task truth --steps 5000 --speed max --record --out graph")
    alec(f"train {options} --steps 5000 --out engine").ends_with(0)
    graph.ends_with(0)
    alec("report graph/bag --out report").ends_with(0)
    for folder in ("graph", "report/report_files"):
        for name in ("decisions.csv", "trace.csv"):
            assert Path(folder, name).read_bytes() == Path("engine", name).read_bytes()
    assert len({row[column] for row in table("graph/decisions.csv")}) > 1
