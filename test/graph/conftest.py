from importlib.util import find_spec

import pytest


class _WithoutRos(pytest.Module):
    def collect(self):
        pytest.skip("rclpy is not installed")


def pytest_pycollect_makemodule(module_path, parent):
    return None if find_spec("rclpy") else _WithoutRos.from_parent(parent, path=module_path)
