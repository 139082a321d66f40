"""Measures the bot beside a bare one. Run `python -m benchmarks` from the top of the checkout, on Linux."""
