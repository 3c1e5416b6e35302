"""The `book` command."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import combinations
from math import ceil
from pathlib import Path
from typing import Any

import click
from pydantic import ValidationError

from ..book.booklet import THEME_FILES, Booklet
from ..book.class_list import ClassList, read_class_list
from ..book.render import BookletJob, RenderedPdf
from ..config.booklet import MAX_PER_PAGE, MAX_PUZZLES, ORDERS, BookletOptions
from ..config.presets import FOLDED, PRESETS
from ..config.printers import PAPER_COLOURS
from ..config.trims import INCH, MM, PAPERS
from ..errors import InputError, prefix_errors
from ..theme.environment import Theme
from ..util.files import write_file_atomically
from ..util.progress import format_count, print_status, show_progress
from .book_sources import read_puzzles, select_group_puzzles, select_puzzles
from .command import Command
from .options import jobs_option
from .output_paths import get_file_identity, validate_output_paths
lazy from ..book.cover import MIN_TEXT_SPINE

pdf_option = partial(
    click.option, metavar="FILE.pdf", type=click.Path(dir_okay=False, path_type=Path)
)
markdown_option = partial(click.option, metavar="FILE.md")
colour_option = partial(click.option, metavar="#RRGGBB")


def parse_pair(text: str) -> tuple[str, str]:
    key, _, source = text.partition("=")
    if not key.strip() or not source:
        raise ValueError(f"expected a value, then =, then a SOURCE, not {text!r}")
    return key.strip(), source


@click.command(cls=Command)
@click.argument("sources", metavar="SOURCE...", nargs=-1)
@pdf_option("--output", "-o", required=True)
@pdf_option("--key", help="Put the answers in this file, and none in the book.")
@pdf_option("--cover", help="Also write a paperback's wrap-around cover.")
@click.option(
    "--preset",
    type=click.Choice(list(PRESETS)),
    metavar="NAME",
    default="booklet",
    help=f"One of {', '.join(PRESETS)}.",
)
@click.option(
    "--paper",
    type=click.Choice(list(PAPERS)),
    help="The page size for home and school.  [default: a4]",
)
@click.option("--trim", metavar="WxH", help="A paperback of this size, such as 148x210mm or 6x9in.")
@click.option(
    "--spine", metavar="LENGTH", help="The spine that the printer quotes, such as 12.5mm."
)
@click.option("--pdfx", is_flag=True, help="Write a paperback as PDF/X-1a, with a CMYK cover.")
@click.option("--large-print", is_flag=True, help="Nothing under 18 pt, with any preset.")
@click.option(
    "--per-page",
    type=click.IntRange(1, MAX_PER_PAGE),
    help="The maximum number of puzzles on a page.",
)
@click.option(
    "--count",
    type=click.IntRange(1, MAX_PUZZLES),
    help="Use this many boards, taken from each SOURCE in turn.",
)
@click.option("--skip", type=click.IntRange(0), help="Skip this many boards first.")
@click.option(
    "--order",
    type=click.Choice(ORDERS),
    default="graded",
    help="Sort by difficulty, or keep the given order.",
)
@click.option(
    "--replace",
    "replacements",
    metavar="NUMBER=SOURCE",
    type=parse_pair,
    multiple=True,
    help="Replace this puzzle with the most similar board in this source. May be repeated.",
)
@click.option(
    "--sections/--no-sections",
    default=None,
    help="Open each grade with a tip.  [default: in a paperback]",
)
@click.option("--names", metavar="FILE", help="A class list: a worksheet for each of its lines.")
@click.option(
    "--name-columns",
    metavar="LIST",
    help="The class list's columns to print, by heading or by number from 1, in this order.",
)
@click.option(
    "--group-column", metavar="COLUMN", help="The class list's column that has each pupil's group."
)
@click.option(
    "--group",
    "group_sources",
    metavar="VALUE=SOURCE",
    type=parse_pair,
    multiple=True,
    help="Pupils in this group get boards from this source. May be repeated.",
)
@click.option("--title", help="[default: Shikaku]")
@click.option("--subtitle")
@click.option("--author")
@click.option("--volume", help="A number, or any text.")
@click.option("--publisher")
@click.option("--copyright", help="The year and the holder.")
@click.option("--edition", help="Such as 'Second edition, corrected'.")
@click.option("--isbn")
@markdown_option("--title-page", help="Replaces the title page.")
@markdown_option("--imprint", help="Replaces the notes on the copyright page.")
@markdown_option("--front-matter", help="Pages to follow the title.")
@markdown_option("--back-matter", help="Pages to follow the answers.")
@colour_option("--accent", help="The colour of headings and of the cover.")
@colour_option("--ink", help="The colour of text and of the cover's walls.")
@click.option(
    "--paper-colour", type=click.Choice(PAPER_COLOURS), default="white", help="A paperback's paper."
)
@click.option("--blurb", help="For the back of the cover.")
@click.option("--cover-picture", metavar="FILE", help="Replaces the board on the front cover.")
@colour_option("--cover-colour", help="The cover's background colour.")
@colour_option("--cover-ink", help="The colour of the cover's walls and clues.")
@colour_option("--cover-paper", help="The colour of the cover's text and board.")
@click.option("--language", metavar="CODE", default="en", help="Such as de, es or ja.")
@click.option(
    "--templates",
    metavar="DIR",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="Overrides, laid out as in a site's templates/.",
)
@jobs_option
def book(
    sources: tuple[str, ...],
    paper: str | None,
    language: str,
    templates: Path | None,
    jobs: int | None,
    name_columns: str | None,
    group_column: str | None,
    group_sources: tuple[tuple[str, str], ...],
    replacements: tuple[tuple[str, str], ...],
    **options: Any,
) -> None:
    """Make a PDF booklet of these boards, with an answer key."""
    paths = {name: path for name in ("output", "key", "cover") if (path := options.pop(name))}
    theme = _load_theme(templates, language)
    # Translators: the name of the puzzle, as the title of a booklet that was given none
    options["title"] = options["title"] or theme.language.gettext("Shikaku")
    choices = _parse_options(options | {"key": "key" in paths, "cover": "cover" in paths})
    _validate_source_options(sources, choices.names, name_columns, group_column, group_sources)
    other_sources = [source for _, source in (*group_sources, *replacements)]
    _validate_pdf_paths(paths, [*sources, *other_sources, *choices.files.values()])

    class_list = ClassList()
    if choices.names:
        class_list = read_class_list(Path(choices.names), name_columns, group_column)
    if group_sources:
        batches, messages = select_group_puzzles(group_sources, choices, class_list)
    else:
        batches, messages = select_puzzles(sources, choices, class_list.names)
    booklet = Booklet.from_batches(batches, choices, paper, theme, Path(), pupils=class_list.names)
    booklet = replace(booklet, hides_grades=bool(group_sources))
    for number, source in replacements:
        candidates = read_puzzles(source)
        with prefix_errors(f"--replace {number}={source}"):
            booklet = booklet.replace_puzzle(int(number) if number.isdecimal() else 0, candidates)
    pdfs = BookletJob(booklet).render_pdfs(jobs, partial(show_progress, "Rendering pages"))
    interior, pdf_by_name = pdfs[0], dict(zip(paths, pdfs, strict=True))

    for name, path in paths.items():
        write_file_atomically(path, pdf_by_name[name].data)
    print_status(f"Wrote {paths.pop('output')}: {', '.join(_describe_interior(booklet, interior))}")
    for name, path in paths.items():
        print_status(f"Wrote {path}: the {name}, {format_count(pdf_by_name[name].pages, 'page')}")
    if choices.cover:
        messages += _describe_cover(choices, interior.pages)
    for message in (*class_list.warnings, *messages):
        print_status(message)


def _validate_source_options(
    sources: Sequence[str],
    names: str,
    name_columns: str | None,
    group_column: str | None,
    group_sources: Sequence[tuple[str, str]],
) -> None:
    for option, value in [("--name-columns", name_columns), ("--group-column", group_column)]:
        if value is not None and not names:
            raise InputError(f"{option} requires a class list: add --names FILE")
    if group_column is not None and not group_sources:
        raise InputError(
            "--group-column requires a source for each group: add --group VALUE=SOURCE"
        )
    if group_sources and group_column is None:
        raise InputError("--group requires --names FILE and --group-column COLUMN")
    if group_sources and sources:
        raise InputError(
            f"with --group, no pupil would get {sources[0]}. Remove it, or give it a group"
        )
    if not group_sources and not sources:
        raise click.UsageError("Missing argument 'SOURCE...'.")


def _load_theme(templates: Path | None, language: str) -> Theme:
    theme = Theme.load(templates, language, prefixes=THEME_FILES)
    if not theme.language.has_translations:
        raise InputError(
            f"--language {language}: there is no translation for this language. "
            f"Add languages/{language}.po to the directory of --templates"
        )
    if templates and not any(path.is_relative_to(templates) for path in _list_theme_paths(theme)):
        raise InputError(
            f"--templates {templates}: no booklet files found in print/, static/fonts/ "
            "or languages/"
        )
    return theme


def _list_theme_paths(theme: Theme) -> list[Path]:
    return [*theme.paths.values(), *theme.language.catalog_paths]


def _parse_options(options: Mapping[str, object]) -> BookletOptions:
    values = {key: value for key, value in options.items() if value is not None}
    try:
        return BookletOptions.model_validate(values)
    except ValidationError as error:
        first_error = error.errors()[0]
        option = "".join(f"--{key}: ".replace("_", "-") for key in first_error["loc"][:1])
        raise InputError(option + first_error["msg"].removeprefix("Value error, ")) from None


def _validate_pdf_paths(paths: Mapping[str, Path], inputs: Iterable[str]) -> None:
    """Raise InputError unless each path is a writable .pdf, distinct from all other files."""
    validate_output_paths(paths.values(), inputs)
    for name, path in paths.items():
        if path.suffix.lower() != ".pdf":
            raise InputError(f"{path}: the name of the {name} must end in .pdf")
    for (name, path), (other_name, other_path) in combinations(paths.items(), 2):
        if get_file_identity(str(path)) == get_file_identity(str(other_path)):
            raise InputError(f"--{name} and --{other_name} are both {path}; give each its own file")


def _describe_interior(booklet: Booklet, interior: RenderedPdf) -> Iterator[str]:
    yield format_count(len(booklet.puzzles), "puzzle")
    yield format_count(interior.pages, "page")
    yield f"{len(interior.data) / 1000:,.0f} KB"
    fingerprints = {puzzle.board.compute_fingerprint() for puzzle in booklet.puzzles}
    if duplicate_count := len(booklet.puzzles) - len(fingerprints):
        yield f"{format_count(duplicate_count, 'board')} repeating another"
    if booklet.preset.is_paperback:
        printer = booklet.choices.printer
        spine = printer.compute_spine_width(interior.pages)
        basis = "as quoted" if printer.quoted_spine else f"on {printer.paper_colour} paper"
        yield f"spine {spine / INCH:.3f} in ({spine / MM:.1f} mm) {basis}"
    if booklet.preset.binding == FOLDED:
        yield "print on both sides, flipping on the short edge"


def _describe_cover(options: BookletOptions, page_count: int) -> Iterator[str]:
    printer = options.printer
    if printer.compute_spine_width(page_count) < MIN_TEXT_SPINE:
        min_page_count = 2 * ceil(MIN_TEXT_SPINE / printer.compute_spine_width(2))
        minimum = f"{MIN_TEXT_SPINE / MM:.1f} mm" if options.spine else f"{min_page_count} pages"
        yield f"The spine is plain: its text needs {minimum}"
    if not printer.is_kdp and not options.spine:
        yield "The spine is an estimate. Ask your printer for its width, and add --spine"
    if not printer.is_kdp and not options.isbn:
        yield "The cover has no barcode. For one, add --isbn"
