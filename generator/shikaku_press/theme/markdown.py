"""Markdown files with TOML front matter, for pages and booklets."""

import datetime
import re
from collections.abc import Callable
from pathlib import Path
from typing import override
from xml.etree.ElementTree import Element

from markdown import Markdown
from markdown.treeprocessors import Treeprocessor

from ..config.validation import Text, Title, TomlTable, parse_toml, validate_table
from ..errors import InputError
from ..util.files import read_text
from .markdown_extensions import HeadingIdProcessor, ListIndentPreprocessor

FRONT_MATTER = re.compile(r"\s*\+\+\+[ \t]*\n(.*?)^\+\+\+[ \t]*$", re.DOTALL | re.MULTILINE)
SHORTCODE_LINE = re.compile(r"^\[\[([^\[\]\n]+)\]\][ \t]*$", re.MULTILINE)


class FrontMatter(TomlTable):
    title: Title = ""
    description: Text = ""
    updated: datetime.date | None = None


def split_front_matter(path: Path) -> tuple[FrontMatter, str]:
    return parse_front_matter(read_text(path), str(path))


def parse_front_matter(text: str, filename: str) -> tuple[FrontMatter, str]:
    """Return the front matter of a Markdown file, and the text after it."""
    if match := FRONT_MATTER.match(text):
        table = parse_toml("\n" + match[1], filename)
        return validate_table(FrontMatter, table, filename), text[match.end() :]
    if text.lstrip().startswith("+++"):
        raise InputError(f"{filename}:1: the front matter has no closing +++ line")
    if re.match(r"---\n\w+:", text):
        raise InputError(f"{filename}:1: front matter is TOML between +++ lines, and not YAML")
    return FrontMatter(), text


def create_markdown_converter(rewrite_url: Callable[[str, str], str]) -> Markdown:
    """`rewrite_url` takes an attribute name, href or src, and its URL, and returns the new URL."""
    markdown = Markdown(
        extensions=["extra", "sane_lists", "smarty", "toc"],
        # The pages' content security policy would drop a style attribute.
        extension_configs={"extra": {"tables": {"use_align_attribute": True}}},
        output_format="html",
    )
    # After fenced code and raw HTML are set aside (25 and 20), and before `toc` (5).
    markdown.preprocessors.register(ListIndentPreprocessor(markdown), "list_indent", 15)
    markdown.treeprocessors.register(HeadingIdProcessor(markdown), "heading_ids", 6)
    markdown.treeprocessors.register(_UrlProcessor(rewrite_url), "urls", 1)
    return markdown


class _UrlProcessor(Treeprocessor):
    def __init__(self, rewrite_url: Callable[[str, str], str]) -> None:
        self.rewrite_url = rewrite_url

    @override
    def run(self, root: Element) -> None:
        for element in root.iter():
            for attribute in {"href", "src"} & element.attrib.keys():
                if not element.attrib[attribute].startswith("\x02"):  # an obfuscated email link
                    element.set(attribute, self.rewrite_url(attribute, element.attrib[attribute]))
