"""Reject a board size that cannot fit its PDF, before any board is generated."""

from collections.abc import Iterable, Iterator

from ..book.layout import Box, Layout
from ..config.presets import Preset, find_preset
from ..config.trims import MM
from ..errors import InputError
from ..library.booklets import select_positions
from ..puzzle.board import Board
from ..puzzle.generation.spec import BoardSpec
from ..sources.loading import SiteSources


def validate_print_sizes(sources: SiteSources) -> None:
    """Raise `InputError` for a size that exceeds its page even with no heading or caption."""
    for key, specs, preset in _list_pdfs(sources):
        binding, style = preset.binding, preset.style
        width = preset.width - binding.inner - binding.outer
        area = Box(0, 0, width, preset.height - binding.top - binding.bottom)
        layout = Layout(style, style.puzzles, area, lambda number, arrangement: (0, 0))
        for columns, rows in sorted({(spec.width, spec.height) for spec in specs}):
            cells = (1,) * (columns * rows)
            board, rotated_board = Board(columns, rows, cells), Board(rows, columns, cells)
            if not (
                layout.fill_next_page([(1, board)]) or layout.fill_next_page([(1, rotated_board)])
            ):
                raise InputError(
                    f"{sources.config_path}: {key}: a {board.size} board does not fit "
                    f"on the page size {preset.trim.name} with cells of at least "
                    f"{layout.compute_min_cell(board) / MM:.1f} mm. "
                    "Decrease size, or choose larger pages"
                )


def _list_pdfs(sources: SiteSources) -> Iterator[tuple[str, Iterable[BoardSpec], Preset]]:
    """Yield the site.toml key, the generated boards' specs and the preset of each PDF."""
    generated = {source.slug: source for source in sources.generated}
    for slug, source in generated.items():
        for paper in source.config.worksheet:
            yield f"{slug}.worksheet", source.specs, find_preset("worksheet", paper)
    selections = select_positions(sources.config.booklets, sources.board_counts)
    for number, (booklet, groups) in enumerate(selections, 1):
        specs = [
            generated[slug].get_spec(str(index + 1))
            for group in groups
            for slug, index in group
            if slug in generated
        ]
        for edition_paper in booklet.list_editions().values():
            yield f"booklets[{number}]", specs, booklet.resolve_preset(edition_paper)
