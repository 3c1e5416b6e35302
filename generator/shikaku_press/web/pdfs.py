"""The build targets for a site's PDFs: its booklets and its weekly worksheets."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain

from ..book.booklet import Booklet
from ..book.render import BookletJob
from ..config.booklet import BookletConfig, BookletOptions
from ..config.site import SiteConfig
from ..errors import prefix_errors
from ..library.booklets import EntryGroups
from ..library.model import Collection, CollectionEntry, Library
from ..lockfile.model import Lockfile, find_locked_board
from .language_site import LanguageSite
from .targets import BuildTarget


@dataclass(frozen=True)
class Edition:
    """One [[booklets]] table on one paper size."""

    config: BookletConfig
    booklet: Booklet
    paths: dict[str, str]  # by kind: "interior" and, if requested, "key" and "cover"
    origin: str

    @property
    def target(self) -> BuildTarget:
        path, *extra_paths = self.paths.values()
        return BuildTarget(path, self.origin, BookletJob(self.booklet), tuple(extra_paths))


def create_editions(site: LanguageSite, selections: dict[str, EntryGroups]) -> Iterator[Edition]:
    """`selections` has the entries of each booklet, by booklet slug."""
    for number, config in enumerate(site.config.booklets, 1):
        origin = f"{site.sources.config_path}: booklets[{number}]"
        for name, paper in config.list_editions().items():
            with prefix_errors(origin):
                groups = selections[config.slug]
                booklet = _create_booklet(groups, config, paper, site)
            paths = {"interior": f"downloads/{name}.pdf"}
            for kind, is_requested in [("key", config.key), ("cover", config.cover)]:
                if is_requested:
                    paths[kind] = f"downloads/{name}-{kind}.pdf"
            yield Edition(config, booklet, paths, origin)


def get_worksheet_paths(
    config: SiteConfig, collection: Collection, entry: CollectionEntry
) -> dict[str, str]:
    """Return the output path of each worksheet of `entry`, by paper name."""
    if collection.schedule != "weekly":
        return {}
    papers = next(table.worksheet for table in config.collections if table.slug == collection.slug)
    return {paper: f"{collection.directory}/{entry.name}-{paper}.pdf" for paper in papers}


def create_worksheet_targets(site: LanguageSite, library: Library) -> Iterator[BuildTarget]:
    for collection in library.scheduled:
        for entry in collection.places:
            for paper, path in get_worksheet_paths(site.config, collection, entry).items():
                # Validation is skipped, because a title plus a date may exceed the length limit.
                options = BookletOptions.model_construct(
                    title=f"{collection.title} · {entry.heading}", preset="worksheet", order="given"
                )
                booklet = _create_booklet([[entry]], options, paper, site)
                yield BuildTarget(path, path, BookletJob(booklet))


def find_outdated_worksheets(
    config: SiteConfig, library: Library, previous_lockfile: Lockfile
) -> set[str]:
    """Return the paths of the worksheets whose board differs from that in `previous_lockfile`."""
    return {
        path
        for collection in library.scheduled
        for entry in collection.places
        for path in get_worksheet_paths(config, collection, entry).values()
        if find_locked_board(previous_lockfile, collection.slug, entry.name)
        not in (None, entry.puzzle.board)
    }


def _create_booklet(
    groups: EntryGroups,
    options: BookletOptions,
    paper: str | None,
    site: LanguageSite,
) -> Booklet:
    """Create a booklet with the site's colours as defaults, and its URLs for the QR codes."""
    routes, colours = site.routes, site.config.colours
    entries = chain(*groups) if routes.base_url else ()
    urls = {entry.puzzle.board: routes.create_absolute_url(entry.page) for entry in entries}
    options = options.model_copy(
        update={"accent": options.accent or colours.accent, "ink": options.ink or colours.ink}
    )
    puzzle_groups = [[entry.puzzle for entry in group] for group in groups]
    return Booklet.from_batches(
        puzzle_groups,
        options,
        paper,
        site.print_theme,
        site.sources.content_directory,
        urls,
        site_url=routes.base_url,
    )
