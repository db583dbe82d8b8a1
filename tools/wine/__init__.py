"""Installs the Windows package under Wine, and uses it. Wine is not Windows, but it runs the very same files."""
