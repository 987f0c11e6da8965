"""The goal system: what the agent perceives, how well it is, and when it must think."""
