"""Python-Markdown processors for lists as people type them, and for heading ids in any script."""

import re
from html import unescape
from typing import override
from xml.etree.ElementTree import Element

from markdown.extensions import toc
from markdown.preprocessors import Preprocessor
from markdown.treeprocessors import Treeprocessor

INDENT_WIDTH = 4  # what Python-Markdown requires for each level of nesting
MIN_CHILD_INDENT = 2  # relative to the parent's marker
LINE = re.compile(r"((?: {0,3}> ?)*)( *)(.*)")  # block quote markers, indent and content
LIST_MARKER = re.compile(r"(?!([*-])(?: *\1){2,} *$)([*+-]|\d{1,9}\.) +\S")  # not a horizontal rule
INITIAL_MARKERS = ("*", "+", "-", "1.")  # those that can start a list directly after a paragraph


class ListIndentPreprocessor(Preprocessor):
    """Indent nested lists by four spaces, and put a blank line before a list that lacks one."""

    @override
    def run(self, lines: list[str]) -> list[str]:
        output_lines = []
        open_indents: list[int] = []  # the marker column of each enclosing list item
        quote_depth, follows_text = 0, False
        for line in lines:
            quote, spaces, content = LINE.split(line, maxsplit=1)[1:4]
            if not content.strip():
                output_lines.append(line)
                follows_text = False
                continue
            indent, marker = len(spaces), LIST_MARKER.match(content)
            if quote.count(">") != quote_depth:
                open_indents, quote_depth, follows_text = [], quote.count(">"), False
            parents = [column for column in open_indents if indent >= column + MIN_CHILD_INDENT]
            code_indent = parents[-1] + 2 * INDENT_WIDTH if parents else INDENT_WIDTH
            interrupts_paragraph = follows_text and not open_indents
            if marker and indent < code_indent:
                if not interrupts_paragraph or marker[2] in INITIAL_MARKERS:
                    output_lines += [quote.rstrip()] if interrupts_paragraph else []
                    open_indents, indent = [*parents, indent], INDENT_WIDTH * len(parents)
            else:
                indent = max(indent, INDENT_WIDTH * len(parents))
                open_indents = open_indents if follows_text else parents
            output_lines.append(quote + " " * indent + content)
            follows_text = True
        return output_lines


class HeadingIdProcessor(Treeprocessor):
    """Give each heading an id that keeps its non-ASCII letters.

    The id that `toc` derives from the ASCII letters alone stays as a second anchor, because
    published links use it.
    """

    @override
    def run(self, root: Element) -> None:
        used_ids = {element.attrib["id"] for element in root.iter() if element.get("id")}
        titles = {
            element: unescape(
                toc.strip_tags(toc.render_inner_html(toc.remove_fnrefs(element), self.md))
            )
            for element in list(root.iter())
            if re.fullmatch("h[1-6]", str(element.tag)) and not element.get("id")
        }
        for heading, title in titles.items():
            heading.set("id", toc.unique(toc.slugify(title, "-"), used_ids))
        for heading, title in titles.items():
            unicode_id = toc.slugify_unicode(title, "-")
            if unicode_id != toc.slugify(title, "-"):
                anchor = Element("span", id=heading.attrib["id"])
                anchor.tail, heading.text = heading.text, None
                heading.insert(0, anchor)
                heading.set("id", toc.unique(unicode_id, used_ids))
