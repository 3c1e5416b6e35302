"""Solve a board with the five human techniques, to compute its grade and its solving path."""
