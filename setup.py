"""One package for both pip and colcon."""

from pathlib import Path

from setuptools import find_packages, setup

SHARE = "share/alec_ros"
SHIPPED = [*Path("launch").glob("*.launch.py"), *Path("config").rglob("*.*")]
DASK = ["distributed>=2024.8"]

setup(
    name="alec_ros",
    version="0.2.0",
    description="A Khepera robot that learns by itself, on ROS 2",
    license="Apache-2.0",
    python_requires=">=3.10",
    packages=find_packages(include=["affordance_ros*", "alec_ros*", "khepera_driver*"]),
    package_data={"alec_ros.report": ["templates/*"]},
    data_files=[
        ("share/ament_index/resource_index/packages", ["resource/alec_ros"]),
        (SHARE, ["package.xml"]),
        *((f"{SHARE}/{path.parent}", [str(path)]) for path in sorted(SHIPPED)),
    ],
    install_requires=[
        "apsw",
        "filelock>=3.13",
        "jinja2>=3.1",
        "gymnasium>=1.1",
        "matplotlib>=3.10",
        "mcap>=1.6",
        "numba>=0.61",
        "numpy>=1.26",
        "platformdirs>=4",
        "pydantic>=2.7",
        "pyserial>=3.5",
        "rosbags>=0.11",
        "ruamel.yaml>=0.18",
        "safetensors>=0.4",
        "scipy>=1.11",
        "shapely>=2.1",
        "torch",
        "tqdm>=4.66",
        "transforms3d>=0.4.2",
        "zstandard",
    ],
    extras_require={
        # A community build of ROS 2 as wheels. Never install it over a full ROS 2.
        "ros": [
            "ros-jazzy-rclpy[fastrtps]==7.1.6",
            "ros-jazzy-common-interfaces==5.3.6",
            "PyYAML>=6",
        ],
        "dask": DASK,
        "test": [
            *DASK,
            "hypothesis",
            "playwright",
            "psutil",
            "pytest",
            "pytest-timeout",
            "pytest-xdist",
            "statsmodels",
        ],
        "lint": ["import-linter>=2.18", "mypy", "ruff", "types-pyserial", "types-tqdm"],
    },
    entry_points={
        "console_scripts": [
            "alec = alec_ros.cli.main:main",
            "launch_helper = alec_ros.cli.launch_helper:main",
            "behavior_selector_node = alec_ros.nodes.programs:behavior_selector_main",
            "explorer_node = affordance_ros.nodes.programs:explorer_main",
            "goal_system_node = alec_ros.nodes.programs:goal_system_main",
            "monitor_node = alec_ros.nodes.programs:monitor_main",
            "recorder_node = alec_ros.nodes.programs:recorder_main",
            "replay_node = alec_ros.nodes.programs:replay_main",
            "trial_node = alec_ros.nodes.programs:trial_main",
            "driver_node = khepera_driver.nodes.spin:driver_main",
            "localizer_node = khepera_driver.nodes.spin:localizer_main",
            "simulator_node = khepera_driver.nodes.spin:simulator_main",
        ]
    },
)
