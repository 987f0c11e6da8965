"""Affordance learning (Scholz et al. 2024): an ensemble that explores where it disagrees."""
