"""The method on a Khepera: its body, and the explorer that learns while it drives."""
