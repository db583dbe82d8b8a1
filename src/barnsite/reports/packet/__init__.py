"""The whole application as it is handed in: a cover list, and every part bound behind it."""
