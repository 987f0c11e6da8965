"""`alec report`, and its page in a real browser."""

import shutil
import sys
from pathlib import Path

import numpy as np
import pytest
from playwright.sync_api import expect, sync_playwright
from support.bags import write_square_trial
from support.builders import table

from alec_ros.bags.reader import Bag
from alec_ros.layout import Layout
from alec_ros.report import animation
from alec_ros.report.bag_results import bag_results
from alec_ros.report.page import write_report
from alec_ros.report.publishing import check_place
from alec_ros.report.results import Course, Trace, folder_results
from alec_ros.trials.folder import RunFolder
from khepera_driver.support.errors import UserError

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")


@pytest.fixture
def visit():
    """Open a page. By the end it must have said nothing, and asked for nothing but itself."""
    if CHROMIUM is None:
        pytest.skip("chromium is not installed")
    said, asked, opened = [], [], []
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=CHROMIUM).new_page()
        page.on("console", lambda message: said.append(message.text))
        page.on("pageerror", said.append)
        page.on("request", lambda request: asked.append(request.url))

        def open_page(path):
            opened.append(Path(path).absolute().as_uri())
            page.goto(opened[-1])
            assert page.evaluate("[...document.images].every(image => image.naturalWidth > 0)")
            return page

        yield open_page
    assert said == []
    assert [url for url in asked if not url.startswith("data:")] == opened


def test_the_page_plays_a_trial_and_keeps_a_name_as_text(visit):
    name = "<b>x</b></script>{{ 1 }}"
    write_square_trial("bag", name=name, backend="serial")
    shutil.copy(write_report(bag_results(Bag("bag")), Path("bag")), "alone.html")
    page = visit("alone.html")
    assert page.inner_text("h1") == page.title() == f"alec4 in {name}"
    assert page.locator("b").count() == 0
    assert page.locator("#measures dd span").all_inner_texts() == [
        "0.500",
        "0.250",
        "20.000",
        "2.970",
    ]
    assert "estimated from the robot's sensors" in page.inner_text("#measures")

    def across_the_stage():
        robot, stage = (page.locator(part).bounding_box() for part in ("circle.body", ".stage svg"))
        return (robot["x"] + robot["width"] / 2 - stage["x"]) / stage["width"]

    assert across_the_stage() < 0.2
    assert (page.locator(".dark").count(), page.inner_text(".active span")) == (0, "follow wall")
    page.fill("#time", "150")
    assert across_the_stage() == pytest.approx(0.55, abs=0.01)
    assert page.get_attribute("#robot", "transform") == "translate(0.553,0.5) rotate(0)"
    assert (page.locator(".dark").count(), page.inner_text(".active span")) == (2, "seek light")
    assert page.inner_text("#fired").startswith("Rule 3")
    page.click("#timeline", position={"x": 5, "y": 50})
    assert page.inner_text("#step") == "step 1"
    page.select_option("#pace", "1024")
    page.click("#play")
    expect(page.locator("#step")).to_have_text("step 200", timeout=60_000)
    expect(page.locator("#play")).to_have_text("Play")


def test_without_ros_one_trial_and_several_get_their_reports(alec, start, visit):
    one = alec("train --steps 70000 --period 10000 --learning.rate 0.2 --out one")
    several = alec("train --steps 3000 --period 1000 --trials 3 --workers 1 --out several")
    said = {"one": one.ends_with(0), "several": several.ends_with(0)}
    code = "import sys; sys.modules['rclpy'] = None; from alec_ros.cli.main import main as m; m()"
    assert "error" not in start(sys.executable, "-c", code, "report", *said).ends_with(0)

    for name, summary in said.items():
        page = visit(f"{name}/report.html")
        shown = page.locator("#measures dd span").all_inner_texts()
        assert len(shown) == 4
        assert all(value in summary for value in shown)
        metrics = Path(name, "metrics.csv").read_bytes()
        assert Path(name, "report_files/metrics.csv").read_bytes() == metrics
        assert Path(name, "report_files/measures.pdf").read_bytes().startswith(b"%PDF")
    assert "mean of 3 trials" in page.inner_text("#measures")
    assert len(table("several/report_files/final.csv")) == 3

    page = visit("one/report.html")
    assert page.inner_text("#step") == "step 10,001"
    assert "learning.rate\t0.2" in page.inner_text("#settings")
    rules = page.locator("#rules tbody tr").count()
    assert rules == len(table("one/report_files/rules.csv")) > 0
    assert "<svg" in Path("one/report_files/path.svg").read_text()

    Path("one/metrics.csv").write_text("controller,trial\n")
    with pytest.raises(UserError, match=r"one/metrics\.csv is missing or damaged"):
        folder_results(RunFolder("one"))


def test_a_long_trial_is_thinned_for_the_animation_but_keeps_its_end_and_its_bumps():
    rows = np.zeros((10 * animation.MOST_MOMENTS, 10))
    rows[:, 0], rows[12_345, 4] = np.arange(len(rows)) + 1, 1
    columns = animation.moments(Course(Trace(rows, Layout()), np.zeros((1, 16))))["columns"]
    assert len(columns["step"]) == animation.MOST_MOMENTS + 1
    assert (columns["step"][-1], sum(columns["bumped"])) == (len(rows), 1)


def test_only_a_runs_own_report_is_ever_replaced():
    write_square_trial("bag")
    page = write_report(bag_results(Bag("bag")), Path("bag"))
    check_place(Path("bag"), renewable=True)
    with pytest.raises(UserError, match=r"report\.html exists"):
        check_place(Path("bag"), renewable=False)
    page.write_text("<p>My own notes")
    with pytest.raises(UserError, match=r"report\.html exists"):
        check_place(Path("bag"), renewable=True)
