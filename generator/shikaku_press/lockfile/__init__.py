"""puzzles.lock: its model, its file format, and its reconciliation with the sources."""
