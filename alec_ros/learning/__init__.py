"""The adaptive system: Q-networks and rules that choose a behavior."""
