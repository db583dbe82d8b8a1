"""The planner's fixes, written into an application."""
