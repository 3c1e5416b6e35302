"""The description of each booklet on the downloads page."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from ..config.presets import FOLDED, Preset
from ..config.trims import INCH, KDP_TRIMS, MM, PAPERS, Trim
from ..i18n.display_names import DisplayNames
from ..i18n.language import Language
from ..puzzle.deduction.grading import GRADES
from ..puzzle.verdict import Puzzle
from .pdfs import Edition
from .targets import BuildTarget
from .thumbnails import ThumbnailJob

INTRODUCTORY_GRADES = GRADES[:2]


class PdfInfo(NamedTuple):
    page_count: int
    byte_count: int
    digest: str
    file: Path  # where the PDF is during the build


class DownloadFile(NamedTuple):
    name: str  # the output path
    label: str  # such as "A4 PDF" or "Cover"
    pages: int
    size: int  # in bytes


@dataclass(frozen=True)
class DownloadListing:
    """One booklet, in the site's language. Templates call it `offer`."""

    title: str
    subtitle: str
    audience: str
    count: int
    sizes: list[str]  # such as "7×7", smallest first
    grades: list[str]  # arguments for `names.grade`, easiest first
    puzzle: Puzzle  # the illustration, if there is no thumbnail
    thumbnail: str  # the path of an image of two pages; empty if the PDF was not built
    advice: str  # printing instructions
    files: list[DownloadFile]


def create_listings(
    editions: Iterable[Edition], pdfs: Mapping[str, PdfInfo], language: Language
) -> list[DownloadListing]:
    """`pdfs` has each PDF that the output will contain, by output path."""
    return [
        _create_listing(list(group), pdfs, language)
        for _, group in groupby(editions, key=lambda edition: edition.config.slug)
    ]


def create_thumbnail_targets(
    editions: Iterable[Edition], pdfs: Mapping[str, PdfInfo]
) -> Iterator[BuildTarget]:
    """Yield a thumbnail of each booklet's first edition."""
    for _, (edition, *_) in groupby(editions, key=lambda edition: edition.config.slug):
        if path := _get_thumbnail_path(edition, pdfs):
            interior, cover = (
                pdfs[edition.paths["interior"]],
                pdfs.get(edition.paths.get("cover", "")),
            )
            cover = cover if cover and cover.page_count else None
            digests = tuple(pdf.digest for pdf in (interior, cover) if pdf)
            job = ThumbnailJob(digests, interior.file, cover.file if cover else None)
            yield BuildTarget(path, edition.origin, job)


def _get_thumbnail_path(edition: Edition, pdfs: Mapping[str, PdfInfo]) -> str:
    interior = pdfs.get(edition.paths["interior"])
    return f"downloads/{edition.config.slug}-pages.png" if interior and interior.page_count else ""


def _create_listing(
    editions: list[Edition], pdfs: Mapping[str, PdfInfo], language: Language
) -> DownloadListing:
    config, booklet = editions[0].config, editions[0].booklet
    by_size = sorted(booklet.puzzles, key=lambda puzzle: len(puzzle.board.cells))
    by_difficulty = sorted(booklet.puzzles, key=lambda puzzle: puzzle.rating.sort_key)
    return DownloadListing(
        title=config.title,
        subtitle=config.subtitle,
        audience=config.audience or _describe_audience(booklet.preset, by_difficulty, language),
        count=len(booklet.puzzles),
        sizes=list(dict.fromkeys(puzzle.board.size for puzzle in by_size)),
        grades=list(dict.fromkeys(puzzle.grade for puzzle in by_difficulty)),
        puzzle=by_size[0],
        thumbnail=_get_thumbnail_path(editions[0], pdfs),
        advice=_describe_printing(editions[0], pdfs, language),
        files=[*_list_files(edition, pdfs, language) for edition in editions],
    )


def _list_files(
    edition: Edition, pdfs: Mapping[str, PdfInfo], language: Language
) -> Iterator[DownloadFile]:
    _, paper = language.gettext, _format_trim(edition.booklet.preset.trim, language)
    labels = {
        "interior": _("%(paper)s PDF", paper=paper),
        "key": _("Answers, %(paper)s", paper=paper),
        "cover": _("Cover"),
    }
    for kind, path in edition.paths.items():
        if path in pdfs:
            yield DownloadFile(path, labels[kind], pdfs[path].page_count, pdfs[path].byte_count)


def _format_trim(trim: Trim, language: Language) -> str:
    _ = language.gettext
    if trim.name in PAPERS:
        return DisplayNames(language).paper(trim.name)
    if trim.name not in KDP_TRIMS and not trim.name.endswith("in"):
        width, height = (language.number(round(side / MM, 1)) for side in (trim.width, trim.height))
        return _("%(width)s × %(height)s mm", width=width, height=height)
    width, height = language.number(trim.width / INCH), language.number(trim.height / INCH)
    return _("%(width)s × %(height)s in", width=width, height=height)


def _describe_audience(preset: Preset, by_difficulty: Sequence[Puzzle], language: Language) -> str:
    _ = language.gettext
    if "sheets" in preset.parts:
        return _("For the classroom.")
    if preset.style.is_large_print:
        return _("For readers who like large print.")
    if by_difficulty[-1].grade in INTRODUCTORY_GRADES:
        return _("For those who are new to Shikaku.")
    if by_difficulty[0].grade not in INTRODUCTORY_GRADES:
        return _("For practised solvers.")
    return _("For solvers of every strength.")


def _describe_printing(edition: Edition, pdfs: Mapping[str, PdfInfo], language: Language) -> str:
    _, binding = language.gettext, edition.booklet.preset.binding
    if binding == FOLDED:
        return _("Print on both sides, flipping on the short edge, and fold.")
    if edition.booklet.preset.is_paperback and (interior := pdfs.get(edition.paths["interior"])):
        width = edition.config.printer.compute_spine_width(interior.page_count)
        inches, mm = language.number(width / INCH), language.number(round(width / MM, 1))
        return _("The spine is %(inches)s in (%(mm)s mm).", inches=inches, mm=mm)
    return ""
