"""Where a structure may stand, and the smallest changes that make an application pass. It reads no file."""
