"""Speed, measured beside a peer in the same run. Run `python -m benchmarks [NAME...]`."""
