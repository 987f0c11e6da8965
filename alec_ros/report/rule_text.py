"""Rules as sentences."""

from collections.abc import Mapping, Sequence

from alec_ros.learning.checkpoint import Checkpoint
from alec_ros.learning.rules import Rule


def condition(rule: Rule, inputs: Sequence[str]) -> str:
    """The intervals that matter. Each includes its lower end, and its upper end only at 1."""
    parts = []
    for name, (low, high) in zip(inputs, rule.intervals, strict=True):
        if low > 0 and high < 1:
            parts.append(f"{low:g} <= {name} < {high:g}")
        elif low > 0 or high < 1:
            parts.append(f"{name} >= {low:g}" if low > 0 else f"{name} < {high:g}")
    return " and ".join(parts) or "always"


def rules_from_values(values: Mapping[str, float], inputs: Sequence[str]) -> list[Rule]:
    """The rules that a message on the `rules` topic stands for."""
    return [
        Rule(
            int(slot),
            int(values[f"{slot}/behavior"]),
            [(values[f"{slot}/{name}/low"], values[f"{slot}/{name}/high"]) for name in inputs],
            *(values[f"{slot}/{field}"] for field in ("success_rate", "successes", "failures")),
        )
        for slot in dict.fromkeys(key.partition("/")[0] for key in values)
    ]


def list_rules_as_text(checkpoint: Checkpoint) -> str:
    """A checkpoint's rules by behavior, the most tried first."""
    header, rules = checkpoint.header, checkpoint.rules()
    lines = [
        f"{len(rules)} rules of {checkpoint.settings.controller} after {header.steps:,} steps."
    ]
    if checkpoint.settings.rules.success == "greedy":
        lines.append("A try is a remembered trigger; at a success the networks prefer the same.")
    for index, behavior in enumerate(header.behaviors):
        if own := [rule for rule in rules if rule.behavior == index]:
            lines += ["", f"rule  success  tries  {behavior} when"]
            lines += [
                f"{rule.slot:4d}  {rule.success_rate:7.0%} {rule.successes + rule.failures:6.1f}"
                f"  {condition(rule, header.inputs)}"
                for rule in own
            ]
    return "\n".join(lines)
