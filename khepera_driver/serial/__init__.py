"""Talking to a physical Khepera, and a stand-in for its firmware."""
