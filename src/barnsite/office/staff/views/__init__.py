"""The pages for signing in and for running the office."""
