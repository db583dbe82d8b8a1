"""What the Windows shortcut starts: the office, with a small window that says so and closes it."""
