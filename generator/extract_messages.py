"""Extract every message to templates/languages/messages.pot, and update the catalogs."""

from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_dir
from babel.messages.pofile import read_po

from shikaku_press.i18n.catalog import format_catalog

ROOT = Path(__file__).parents[1]
CATALOG_DIRECTORY = ROOT / "templates" / "languages"
JINJA = "jinja2.ext:babel_extract"
EXTRACTORS_BY_DIRECTORY = {
    "generator/shikaku_press": [("starter/content/**", JINJA), ("**.py", "python")],
    "templates": [("static/**", "ignore"), ("languages/**", "ignore"), ("**", JINJA)],
}
KEYWORDS = {**DEFAULT_KEYWORDS, "get_message": None, "phrase": None, "plural": (1, 2)}


def extract_messages() -> Catalog:
    catalog = Catalog()
    options = {"**": {"silent": "false"}}
    for directory, extractors in EXTRACTORS_BY_DIRECTORY.items():
        for filename, _, message, comments, context in extract_from_dir(
            ROOT / directory,
            extractors,
            options,
            KEYWORDS,
            ["Translators:"],
            strip_comment_tags=True,
        ):
            catalog.add(message, None, [(filename, 0)], auto_comments=comments, context=context)
    return catalog


def main() -> None:
    template = extract_messages()
    (CATALOG_DIRECTORY / "messages.pot").write_text(format_catalog(template), "utf-8")
    for path in CATALOG_DIRECTORY.glob("*.po"):
        with path.open("rb") as file:
            catalog = read_po(file, path.stem)
        catalog.update(template, no_fuzzy_matching=True)
        path.write_text(format_catalog(catalog), "utf-8")


if __name__ == "__main__":
    main()
