"""Shikaku Press. Only the names in `__all__` are public: see docs/python.md."""

lazy from .api import check, draw, explain, generate, make_booklet, read, repair, write

__all__ = ["check", "draw", "explain", "generate", "make_booklet", "read", "repair", "write"]
