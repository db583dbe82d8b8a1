"""What each import of a spreadsheet added, and undoing it."""
