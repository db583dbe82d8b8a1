"""The one page that a town posts for a farm's neighbors. It names no neighboring owner and loads nothing."""
