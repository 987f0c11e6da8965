"""What `make` decides to install, with a Python that only notes what it is asked."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
from support.builders import REPOSITORY

NOTING_PYTHON = """#!/bin/sh
echo "$*" >> asked
if [ "$2" = venv ]; then mkdir -p .venv/bin; rm -f .venv/installed; cp "$0" .venv/bin/python; fi
"""


def script(path, content):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(content)
    Path(path).chmod(0o755)


def set_up(system):
    script("bin/uname", f"#!/bin/sh\necho {system}")
    Path("asked").write_text("")
    environment = {"PATH": f"{Path('bin').resolve()}:{os.defpath}", "ROS_INSTALLS": "./ros"}
    subprocess.run(["scripts/in-env", "true"], env=environment, check=True, capture_output=True)
    return Path("asked").read_text()


@pytest.fixture(autouse=True)
def _checkout():
    shutil.copytree(REPOSITORY / "scripts", "scripts")
    Path("setup.py").touch()
    Path("constraints.txt").touch()
    script("bin/python3", NOTING_PYTHON)


def test_the_wheels_are_installed_once_and_only_where_they_exist():
    assert ",ros]" not in set_up("Darwin arm64")
    assert ",ros]" in set_up("Linux x86_64")
    assert "pip" not in set_up("Linux x86_64")


def test_an_unsourced_ros_is_used_and_replaces_the_wheels():
    set_up("Linux x86_64")
    script("ros/jazzy/setup.sh", "export ROS_DISTRO=jazzy")
    asked = set_up("Linux x86_64")
    assert "--system-site-packages --clear" in asked
    assert ".[test,lint]" in asked
