"""Recover the URL from which each published feed's Atom ids start."""

import re
from dataclasses import replace
from html import unescape

from ..lockfile.model import Lockfile
from ..web.site_context import get_feed_path
from .output_directory import OutputDirectory


def recover_feed_id_bases(lockfile: Lockfile, output: OutputDirectory) -> Lockfile:
    """Return `lockfile` with each missing `feed_id_base` read from the feed in `output`."""
    return frozendict(
        (slug, replace(section, feed_id_base=section.feed_id_base or _read_id_base(slug, output)))
        for slug, section in lockfile.items()
    )


def _read_id_base(slug: str, output: OutputDirectory) -> str:
    """Return "" if the collection has no feed."""
    path = get_feed_path(slug)
    feed = (output.read_file(path) or b"").decode(errors="replace")
    match = re.search(rf"<id>(https?://[^\s<]+/){re.escape(path)}</id>", feed)
    return unescape(match[1]) if match else ""
