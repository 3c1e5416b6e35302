"""Parse and format puzzles.lock. docs/lockfile.md specifies the format."""

import datetime
import re
from collections.abc import Iterable
from dataclasses import replace
from hashlib import sha256

from ..errors import InputError
from ..sources.schedule import parse_day
from .model import HANDMADE, REPAIR_ADVICE, LockEntry, Lockfile, LockSection, sort_names

# Earlier versions are subsets. Version 2 has no "added" or "feed" lines. Version 1 also has no
# "hand-made", "shown", "formerly" or text after a description.
VERSION = 3
HEADER = "# Commit this file: it keeps each published puzzle at its address. The build writes it."
SLUG = "[a-z0-9][a-z0-9-]*"
SECTION_LINE = re.compile(rf"\[({SLUG})\] ?(.*)")
ENTRY_LINE = re.compile(rf"({SLUG}) (\S+)( withdrawn)?(?: (size=.*))?")

type NumberedLine = tuple[int, str]


def parse_lockfile(lines: Iterable[NumberedLine], filename: str) -> Lockfile:
    """Parse a lockfile. Raise `InputError`, with the line number, if one is invalid."""
    parser, origin = _LockfileParser(), f"{filename}:1"
    try:
        for line_number, line in lines:
            origin = f"{filename}:{line_number}"
            if line.strip() and not line.startswith("#"):
                parser.parse_line(" ".join(line.split()), origin)
        return parser.finish_lockfile()
    except InputError as error:
        raise InputError(f"{origin}: {error}. {REPAIR_ADVICE}") from None


def format_lockfile(lockfile: Lockfile) -> str:
    lines = [HEADER, f"shikaku-press lock {VERSION}"]
    for slug, section in sorted(lockfile.items()):
        spec_texts = {entry.spec_text for entry in section.entries.values()}
        shared_spec_text = spec_texts.pop() if len(spec_texts) == 1 else ""
        lines += ["", f"[{slug}] {shared_spec_text}".strip()]
        lines += [f"formerly: {former_slug}" for former_slug in section.former_slugs]
        if section.last_shown_day > datetime.date.min:
            lines.append(f"shown: {section.last_shown_day}")
        if section.feed_id_base:
            lines.append(f"feed: {section.feed_id_base}")
        added_day = None
        for name in sort_names(section.entries):
            entry = section.entries[name]
            if entry.added_day != added_day:
                added_day = entry.added_day
                lines.append(f"added: {added_day or 'unknown'}")
            status = " withdrawn" if entry.is_withdrawn else ""
            spec_text = "" if shared_spec_text else entry.spec_text
            lines.append(f"{name} {entry.description}{status} {spec_text}".strip())
    return "\n".join([*lines, "", "end", ""])


def compute_lockfile_digest(lockfile: Lockfile) -> str:
    """Return a digest of the lockfile's boards, whatever their names and order."""
    entries = (*section.entries.values() for section in lockfile.values())
    descriptions = [entry.description for entry in entries]
    return sha256(" ".join(sorted(descriptions)).encode()).hexdigest()


class _LockfileParser:
    def __init__(self) -> None:
        self._has_version = self._has_end = False
        self._sections: dict[str, LockSection] = {}  # by slug, without their entries
        self._entries: dict[str, dict[str, LockEntry]] = {}  # by slug
        self._slug = self._shared_spec_text = ""  # of the current section
        self._added_day: datetime.date | None = None  # of the following entries

    def parse_line(self, line: str, origin: str) -> None:
        if not self._has_version:
            self._parse_version(line)
        elif self._has_end:
            raise InputError('unexpected text after "end"')
        elif line == "end":
            self._has_end = True
        elif match := SECTION_LINE.fullmatch(line):
            self._start_section(*match.groups())
        elif not self._slug:
            raise InputError("expected a [collection] line")
        elif match := ENTRY_LINE.fullmatch(line):
            self._add_entry(match, origin)
        else:
            self._parse_attribute(line)

    def finish_lockfile(self) -> Lockfile:
        if not self._has_end:
            raise InputError('the file is truncated: its last line must be "end"')
        return frozendict(
            (slug, section.with_entries(self._entries[slug]))
            for slug, section in self._sections.items()
        )

    def _parse_attribute(self, line: str) -> None:
        section = self._sections[self._slug]
        match line.split(": ", 1):
            case ["formerly", slug] if re.fullmatch(SLUG, slug):
                section = section.with_former_slugs([*section.former_slugs, slug])
            case ["shown", text] if day := parse_day(text):
                section = replace(section, last_shown_day=day)
            case ["feed", url]:
                section = replace(section, feed_id_base=url)
            case ["added", text] if text == "unknown" or parse_day(text):
                self._added_day = parse_day(text)
            case _:
                raise InputError("expected a [collection] line, or a board's name and game ID")
        self._sections[self._slug] = section

    def _parse_version(self, line: str) -> None:
        if line not in [f"shikaku-press lock {version}" for version in range(1, VERSION + 1)]:
            raise InputError(
                f'expected "shikaku-press lock {VERSION}"; '
                "a later version requires a later Shikaku Press"
            )
        self._has_version = True

    def _start_section(self, slug: str, shared_spec_text: str) -> None:
        if slug in self._entries:
            raise InputError(f"duplicate section [{slug}]")
        self._slug, self._shared_spec_text = slug, shared_spec_text
        self._sections[slug], self._entries[slug], self._added_day = LockSection(), {}, None

    def _add_entry(self, match: re.Match[str], origin: str) -> None:
        name, description, withdrawn_flag, spec_text = match.groups()
        entries = self._entries[self._slug]
        if name in entries:
            raise InputError(f"duplicate board {name[:80]} in [{self._slug}]")
        if self._shared_spec_text != HANDMADE:
            _validate_sequence(name, entries)
        spec_text = spec_text or self._shared_spec_text
        entries[name] = LockEntry(
            description, spec_text, bool(withdrawn_flag), origin, self._added_day
        )


def _validate_sequence(name: str, earlier_entries: dict[str, LockEntry]) -> None:
    """Require all dates, or consecutive numbers from 1, so that a deleted line is detected."""
    if parse_day(next(iter(earlier_entries), name)):
        if not parse_day(name):
            raise InputError(f"expected a date, not {name[:20]!r}")
    elif name != str(len(earlier_entries) + 1):
        raise InputError(f"expected board {len(earlier_entries) + 1}, not {name[:20]!r}")
