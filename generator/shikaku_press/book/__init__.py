"""Booklets: pagination, PDF rendering, covers and preflight checks."""
