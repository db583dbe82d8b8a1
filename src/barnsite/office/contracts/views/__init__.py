"""The cost-share pages, one module for each."""
