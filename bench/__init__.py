"""Benchmarks. Each public module has a `run(peers)` that prints its figures and says whether they meet the targets."""
