"""Read puzzles.lock, and resolve a git merge conflict in it if the two sides agree."""

import re
from pathlib import Path

from ..errors import InputError
from ..util.files import read_text
from .model import EMPTY_SECTION, REPAIR_ADVICE, Lockfile, LockSection, sort_names
from .serialization import NumberedLine, parse_lockfile

CONFLICT_MARKER = re.compile(r"(<{7}|\|{7}|={7}|>{7})(?: |$)")
# For each marker, the markers that may precede it. The "|" part is the common ancestor.
VALID_PREVIOUS_MARKERS = frozendict({"<": ">", "|": "<", "=": "<|", ">": "="})


class MergeConflictError(InputError):
    """The sides of a merge have different boards at `references`, each written as SLUG/NAME."""

    def __init__(self, references: list[str]) -> None:
        super().__init__(references)
        self.references = references


def read_lockfile(path: Path) -> Lockfile:
    """Return the lockfile at `path`, which is empty if the file does not exist.

    Raise `MergeConflictError` if a merge conflict cannot be resolved, and `InputError` if the
    file is otherwise invalid.
    """
    if not path.exists():
        return frozendict()
    lines = list(enumerate(read_text(path, allow_conflict_markers=True).splitlines(), 1))
    if not any(CONFLICT_MARKER.match(line) for _, line in lines):
        return parse_lockfile(lines, str(path))
    first_side, second_side = _split_sides(lines, path)
    return merge_lockfiles(
        parse_lockfile(first_side, str(path)), parse_lockfile(second_side, str(path))
    )


def merge_lockfiles(first: Lockfile, second: Lockfile) -> Lockfile:
    """Return the union. Raise `MergeConflictError` if they have different boards at one name."""
    first, second = _apply_renames(first, second), _apply_renames(second, first)
    conflicts = [
        f"{slug}/{name}"
        for slug in sorted(first.keys() & second.keys())
        for name in sort_names(first[slug].entries.keys() & second[slug].entries.keys())
        if first[slug].entries[name].description != second[slug].entries[name].description
    ]
    if conflicts:
        raise MergeConflictError(conflicts)
    return frozendict(
        (slug, _merge_sections(first.get(slug, EMPTY_SECTION), second.get(slug, EMPTY_SECTION)))
        for slug in first | second
    )


def _split_sides(
    lines: list[NumberedLine], path: Path
) -> tuple[list[NumberedLine], list[NumberedLine]]:
    """Return the file's lines as each side of the merge has them."""
    first_side, second_side = [], []
    marker, marker_line_number = ">", 0  # after ">", lines belong to both sides
    for line_number, line in lines:
        if CONFLICT_MARKER.match(line):
            if marker not in VALID_PREVIOUS_MARKERS[line[0]]:
                raise _create_marker_error(path, line_number)
            marker, marker_line_number = line[0], line_number
            continue
        if marker in "><":
            first_side.append((line_number, line))
        if marker in ">=":
            second_side.append((line_number, line))
    if marker != ">":
        raise _create_marker_error(path, marker_line_number)
    return first_side, second_side


def _create_marker_error(path: Path, line_number: int) -> InputError:
    return InputError(f"{path}:{line_number}: unmatched merge conflict marker. {REPAIR_ADVICE}")


def _apply_renames(lockfile: Lockfile, other: Lockfile) -> Lockfile:
    """Move each section of `lockfile` that `other` has renamed to its new slug."""
    new_slugs = {
        former_slug: slug
        for slug, section in other.items()
        for former_slug in section.former_slugs
        if slug not in lockfile
    }
    return frozendict((new_slugs.get(slug, slug), section) for slug, section in lockfile.items())


def _merge_sections(first: LockSection, second: LockSection) -> LockSection:
    section = LockSection(
        second.entries | first.entries,
        max(first.last_shown_day, second.last_shown_day),
        feed_id_base=first.feed_id_base or second.feed_id_base,
    )
    return section.with_former_slugs(first.former_slugs + second.former_slugs)
