"""General helpers for files, URLs, text, progress and worker processes."""
