"""`alec rules`."""

import argparse

from alec_ros.learning.checkpoint import Checkpoint
from alec_ros.report.rule_text import list_rules_as_text
from alec_ros.resolution import find_agent


def rules(options: argparse.Namespace) -> int:
    """Print a checkpoint's rules."""
    print(list_rules_as_text(Checkpoint(find_agent(options.checkpoint))))
    return 0
