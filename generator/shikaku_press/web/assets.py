"""The style sheets, scripts and fonts that pages load from static/."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from rjsmin import jsmin

from ..errors import InputError
from ..i18n.step_text import get_step_messages
from ..theme.environment import Theme
from .targets import BuildTarget, BytesJob, Job, StaticFile
from .template_job import TemplateJob

# Each bundled script states this in its first comment. Raise a script's number when an older copy
# of it would no longer work with the other scripts, the templates or the build's data.
INTERFACE_VERSION = re.compile(r"Interface version: (\d+)")

# Each of these scripts is published after its dependencies, in one file, which compresses best.
SCRIPT_DEPENDENCIES = {
    "static/player.js": [
        "static/words.js",
        "words/player.js",
        "words/hints.js",
        "static/dom.js",
        "static/candidates.js",
        "static/hints.js",
        "static/rules.js",
        "static/view.js",
        "static/zoom.js",
        "static/input.js",
        "static/storage.js",
        "static/saved.js",
    ],
    "static/progress.js": [
        "static/words.js",
        "words/progress.js",
        "static/dom.js",
        "static/storage.js",
        "static/locations.js",
        "static/statistics.js",
    ],
    "static/progress-page.js": [
        "static/words.js",
        "words/progress.js",
        "words/transfer.js",
        "static/dom.js",
        "static/storage.js",
        "static/persistence.js",
        "static/locations.js",
        "static/statistics.js",
        "static/transfer.js",
    ],
    "static/summary.js": [
        "words/progress.js",
        "words/summary.js",
        "static/persistence.js",
        "static/locations.js",
        "static/statistics.js",
    ],
    "static/daily.js": ["words/daily.js"],
    "static/play.js": ["words/packs.js", "static/packs.js"],
    "static/sheets-pool.js": ["words/packs.js", "static/dom.js", "static/packs.js"],
}


@dataclass(frozen=True)
class ScriptJob:
    """Concatenates and minifies scripts."""

    parts: tuple[Job, ...]

    def render(self) -> bytes:
        source = b"\n;".join(part.render() for part in self.parts).decode()
        return str(jsmin(source, keep_bang_comments=True)).encode()


def create_asset_targets(theme: Theme) -> Iterator[BuildTarget]:
    def create_part(name: str) -> Job:
        if name.startswith("words/"):  # a template for a script's translated messages
            context = {"step_messages": get_step_messages(theme.language)}
            return TemplateJob(theme, name, f"static/{name}", context)
        return BytesJob(theme.get_text(name).encode())

    for name, path in theme.paths.items():
        origin = f"templates/{name}"
        if name.startswith("words/"):
            yield BuildTarget(f"static/{name}", origin, create_part(name))
        elif name.startswith("static/") and name.endswith(".js"):
            parts = map(create_part, [*SCRIPT_DEPENDENCIES.get(name, []), name])
            yield BuildTarget(name, origin, ScriptJob(tuple(parts)))
        elif name.startswith("static/"):
            yield BuildTarget(name, origin, StaticFile.from_path(path))


def validate_script_overrides(theme: Theme) -> None:
    """Raise `InputError` for each override whose interface version differs from its original's."""
    errors = []
    for name, path in theme.paths.items():
        bundled_name = f"bundled/{name}"
        if not name.endswith(".js") or theme.paths.get(bundled_name, path) == path:
            continue
        text = theme.get_text(name)
        expected_versions = INTERFACE_VERSION.findall(theme.get_text(bundled_name))
        if INTERFACE_VERSION.findall(text) != expected_versions and bundled_name not in text:
            errors.append(
                f"{path}: this script would break the pages, because it does not have this "
                f'release\'s comment "Interface version: {expected_versions[0]}". Delete or '
                f"rename it, or copy it again from {theme.paths[bundled_name]} and edit it"
            )
    if errors:
        raise InputError("\n".join(errors))
