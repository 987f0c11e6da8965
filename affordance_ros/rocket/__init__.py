"""The paper's four-jet vehicle, its worlds and its experiments."""
