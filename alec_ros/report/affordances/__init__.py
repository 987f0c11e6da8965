"""The report on the affordance paper's experiments."""
