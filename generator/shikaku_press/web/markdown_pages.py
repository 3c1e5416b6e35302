"""Convert Markdown pages to HTML."""

import datetime
import posixpath
import re
from collections.abc import Callable, Container, Iterable, Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import NamedTuple, override
from xml.etree.ElementTree import Element

from markdown import Markdown
from markdown.blockprocessors import BlockProcessor
from markupsafe import Markup

from ..errors import InputError, prefix_errors
from ..theme.markdown import SHORTCODE_LINE, create_markdown_converter, parse_front_matter
from ..util.urls import EXTERNAL_URL, rewrite_markdown_link
from .page_sources import PageSource
from .site_context import HOME_PATH, PageLink

MAX_DESCRIPTION_LENGTH = 160

# Python-Markdown discards line numbers. To report them, a tag is inserted after each "[[": one
# private-use character, whose offset from LINE_TAG_BASE is the line number.
LINE_TAG_BASE = 0xF0000
LINE_TAG_CLASS = "[\U000f0000-\U0010ffff]"
LINE_TAG = re.compile(rf"(?<=\[){LINE_TAG_CLASS}")
SHORTCODE_START = re.compile(r"(?<!\\)\[\[(?=[^\[\]\n]+\]\])")
UNEXPANDED_SHORTCODE = re.compile(rf"\[\[({LINE_TAG_CLASS})([^\]]*)")
VERBATIM_HTML = re.compile(r"(?is)<(code|pre|script|style)\b.*?</\1>|<!--.*?-->")


class ShortcodeResult(NamedTuple):
    html: str
    has_player: bool = False
    practice_path: str = ""  # the page of a practice board
    next_link: str = ""  # the Markdown page to offer when that board is solved


# Takes the output path of a page, and the whitespace-separated tokens between "[[" and "]]".
type ShortcodeHandler = Callable[[str, list[str]], ShortcodeResult]


@dataclass(frozen=True)
class MarkdownPage:
    """A converted page. Templates call it `prose`."""

    page: str  # the output path
    title: str
    description: str
    updated: datetime.date | None
    body: Markup
    has_heading: bool
    has_player: bool
    practice_paths: tuple[str, ...]  # the pages of its practice boards
    next_paths: frozendict[str, str]  # by practice board's page, the page to offer after it


def convert_pages(
    sources: Sequence[PageSource],
    handle_shortcode: ShortcodeHandler,
    static_paths: Container[str] = (),
) -> list[MarkdownPage]:
    """Convert each page. Raise `InputError`, with the line, for an invalid shortcode."""
    page_paths = {source.path for source in sources}
    return [
        _PageConverter(source, page_paths, static_paths, handle_shortcode).convert_page()
        for source in sources
    ]


def collect_next_links(pages: Iterable[MarkdownPage]) -> dict[str, PageLink]:
    """Return the link to offer after each practice board, by the board's page."""
    pages_by_path = {page.page: page for page in pages}
    return {
        practice_path: PageLink(pages_by_path[next_path].title, next_path)
        for page in pages_by_path.values()
        for practice_path, next_path in page.next_paths.items()
    }


def collect_lesson_links(pages: Iterable[MarkdownPage]) -> dict[str, PageLink]:
    """Return a link to the page that sets each practice board, by the board's page."""
    return {path: PageLink(page.title, page.page) for page in pages for path in page.practice_paths}


class _PageConverter:
    def __init__(
        self,
        source: PageSource,
        markdown_paths: Container[str],
        static_paths: Container[str],
        handle_shortcode: ShortcodeHandler,
    ) -> None:
        self._source = source
        self._output_path = source.path
        self._markdown_paths = markdown_paths
        self._static_paths = static_paths
        self._handle_shortcode = handle_shortcode
        self._has_player = False
        self._practice_paths: list[str] = []
        self._next_paths: dict[str, str] = {}

    def convert_page(self) -> MarkdownPage:
        front_matter, text = parse_front_matter(self._source.text, self._source.origin)
        markdown = create_markdown_converter(lambda _attribute, url: self._rewrite_url(url))
        processor = _ShortcodeProcessor(markdown, self._expand_shortcode)
        markdown.parser.blockprocessors.register(processor, "shortcodes", 75)
        body = markdown.convert(self._insert_line_tags(text))
        if match := UNEXPANDED_SHORTCODE.search(VERBATIM_HTML.sub("", body)):
            raise InputError(
                f"{self._format_location(*match.groups())}: a shortcode must be alone on its line, "
                "without an indent; to show it as text, put it in `backticks`"
            )
        body = LINE_TAG.sub("", body)
        heading = re.search(r"<h1[^>]*>(.*?)</h1>", body, re.DOTALL)
        default_title = (
            Markup(heading[1]).striptags() if heading else PurePosixPath(self._output_path).stem
        )
        paragraph = re.search(r"<p>(.*?)</p>", body, re.DOTALL)
        summary = (
            Markup(paragraph[1]).striptags() if paragraph and self._output_path != HOME_PATH else ""
        )
        if len(summary) > MAX_DESCRIPTION_LENGTH:
            summary = summary[: MAX_DESCRIPTION_LENGTH - 1].rsplit(" ", 1)[0] + "…"
        return MarkdownPage(
            page=self._output_path,
            title=front_matter.title or default_title,
            description=front_matter.description or summary,
            updated=front_matter.updated,
            body=Markup(body),
            has_heading=bool(heading),
            has_player=self._has_player,
            practice_paths=tuple(self._practice_paths),
            next_paths=frozendict(self._next_paths),
        )

    def _insert_line_tags(self, text: str) -> str:
        """`text` is the part of the file after its front matter."""
        lines = text.split("\n")
        first_line_number = self._source.text.count("\n") + 2 - len(lines)
        return "\n".join(
            SHORTCODE_START.sub(f"[[{chr(LINE_TAG_BASE + number)}", line) if "[[" in line else line
            for number, line in enumerate(lines, first_line_number)
        )

    def _format_location(self, line_tag: str, shortcode: str) -> str:
        return f"{self._source.origin}:{ord(line_tag) - LINE_TAG_BASE}: [[{shortcode}]]"

    def _expand_shortcode(self, tagged_shortcode: str) -> str:
        line_tag, shortcode = tagged_shortcode[0], tagged_shortcode[1:]
        with prefix_errors(self._format_location(line_tag, shortcode)):
            result = self._handle_shortcode(self._output_path, shortcode.split())
            if result.next_link:
                self._next_paths[result.practice_path] = self._resolve_page(result.next_link)
        self._practice_paths += filter(None, [result.practice_path])
        self._has_player |= result.has_player
        return result.html

    def _rewrite_url(self, url: str) -> str:
        """Convert a link to a Markdown file, to a directory or from the root, to a relative URL."""
        if EXTERNAL_URL.match(url):
            return url
        url = rewrite_markdown_link(url, self._static_paths, posixpath.dirname(self._output_path))
        if url.startswith("/"):
            url = "../" * self._output_path.count("/") + (url[1:] or "index.html")
        return re.sub(r"/(?=$|#)", "/index.html", url)

    def _resolve_page(self, link: str) -> str:
        directory = posixpath.dirname(self._output_path)
        path = posixpath.normpath(posixpath.join(directory, self._rewrite_url(link)))
        if path not in self._markdown_paths:
            raise InputError(f"there is no Markdown page {link!r}")
        return path


class _ShortcodeProcessor(BlockProcessor):
    """Expands a line such as [[board first-steps/1]] that is outside any code block."""

    def __init__(self, markdown: Markdown, expand_shortcode: Callable[[str], str]) -> None:
        super().__init__(markdown.parser)
        self._expand_shortcode = expand_shortcode

    @override
    def test(self, parent: Element, block: str) -> bool:
        return bool(SHORTCODE_LINE.search(block))

    @override
    def run(self, parent: Element, blocks: list[str]) -> None:
        text_before, shortcode, text_after = SHORTCODE_LINE.split(blocks.pop(0), maxsplit=1)
        self.parser.parseBlocks(parent, [text_before] if text_before.strip() else [])
        parent.append(paragraph := Element("p"))
        paragraph.text = self.parser.md.htmlStash.store(self._expand_shortcode(shortcode))
        blocks[:0] = [text_after.lstrip("\n")] if text_after.strip() else []
