"""Jinja templates and Markdown: the trusted markup of pages and booklets."""
