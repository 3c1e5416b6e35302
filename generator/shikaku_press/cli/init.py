"""The `init` command: write a starter site."""

import json
import secrets
import shlex
from pathlib import Path

import click
from jinja2 import Environment

from ..errors import InputError
from ..i18n.catalog import create_blank_catalog
from ..i18n.language import MESSAGE_TEMPLATE_PATH, Language
from ..util.files import PACKAGE_DIRECTORY, list_visible_files, read_text
from ..util.progress import print_status
from .command import Command

STARTER_DIRECTORY = PACKAGE_DIRECTORY / "starter"
# These files are stored under other names, so that git and packaging tools do not act on them.
DESTINATIONS = {
    "gitignore": ".gitignore",
    **{name: f".github/workflows/{name}" for name in ("pages.yml", "daily.yml")},
}


@click.command(cls=Command)
@click.argument("site_directory", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@click.option("--language", "code", metavar="CODE", default="en", help="Such as de, es or ja.")
def init(site_directory: Path, code: str) -> None:
    """Start a site of your own in DIR."""
    language = Language.load(code)
    files = {site_directory / name: text for name, text in _render_starter(language).items()}
    if (gitignore_path := site_directory / ".gitignore").exists():
        del files[gitignore_path]
        print_status(f"{gitignore_path} exists and was not changed. Add output/ to it.")
    for path in [site_directory / "content", site_directory / "puzzles.lock", *files]:
        if path.exists():
            raise InputError(f"{path} exists, and init replaces nothing; choose another directory")
    for path, text in files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode())
    if not language.has_translations:
        catalog_path = site_directory / "templates" / "languages" / f"{code}.po"
        print_status(f"There are no translations for {code} yet: add them to {catalog_path}.")
    config_path = site_directory / "content" / "site.toml"
    print_status(f"Started a site in {site_directory}. Edit {config_path}, and preview it with:")
    print_status(f"  shikaku-press serve {shlex.quote(str(site_directory))}")


def _render_starter(language: Language) -> dict[str, str]:
    """Return the text of each file, by relative path. The files of content/ are Jinja templates."""
    environment = Environment(keep_trailing_newline=True)
    environment.filters["quoted"] = lambda text: json.dumps(text, ensure_ascii=False)
    context = {"_": language.gettext, "language": language.code, "seed": secrets.token_hex(8)}
    files = {}
    for name, path in list_visible_files(STARTER_DIRECTORY).items():
        text = read_text(path)
        if name.startswith("content/"):
            text = environment.from_string(text).render(context)
        files[DESTINATIONS.get(name, name)] = text
    if not language.has_translations:
        catalog_text = create_blank_catalog(MESSAGE_TEMPLATE_PATH, language.locale)
        files[f"templates/languages/{language.code}.po"] = catalog_text
    return files
