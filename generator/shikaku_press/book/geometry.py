"""Axis-aligned bounding boxes, for the checks of laid-out and finished pages."""

from collections.abc import Iterable
from math import inf
from typing import NamedTuple

POINTS_PER_PIXEL = 0.75  # a CSS pixel is 1/96 in


class Bounds(NamedTuple):
    """A bounding box with `left <= right` and `bottom <= top`."""

    left: float
    bottom: float
    right: float
    top: float

    @classmethod
    def from_points(cls, points: Iterable[tuple[float, float]]) -> Bounds:
        xs, ys = zip(*points, strict=True)
        return cls(min(xs), min(ys), max(xs), max(ys))

    def contains(self, other: Bounds) -> bool:
        return (
            self.left <= other.left
            and other.right <= self.right
            and self.bottom <= other.bottom
            and other.top <= self.top
        )

    def overlaps(self, other: Bounds) -> bool:
        intersection = self.intersect(other)
        return intersection.left < intersection.right and intersection.bottom < intersection.top

    def intersect(self, other: Bounds) -> Bounds:
        """Return the common area. Its sides are inverted if the boxes are disjoint."""
        return Bounds(
            max(self.left, other.left),
            max(self.bottom, other.bottom),
            min(self.right, other.right),
            min(self.top, other.top),
        )

    def expand(self, margin: float) -> Bounds:
        return Bounds(
            self.left - margin, self.bottom - margin, self.right + margin, self.top + margin
        )


UNBOUNDED = Bounds(-inf, -inf, inf, inf)
