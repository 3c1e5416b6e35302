"""Stage every file of a site, in each of its languages, and validate the result."""

import datetime
from collections.abc import Sequence
from dataclasses import dataclass, field

from ..library.assembly import build_library
from ..library.booklets import describe_shared_puzzles, select_entries
from ..library.model import Library
from ..lockfile.model import Lockfile
from ..util.urls import rewrite_markdown_link
from ..web.downloads import PdfInfo, create_listings, create_thumbnail_targets
from ..web.language_site import LanguageSite, list_language_versions
from ..web.pdfs import create_editions, create_worksheet_targets, find_outdated_worksheets
from ..web.plan import SitePlan
from ..web.sitemap import (
    ROBOTS_PATH,
    collect_page_dates,
    create_robots_target,
    create_sitemap_targets,
)
from .board_manifest import create_manifest_target
from .link_check import validate_links
from .output_directory import OutputDirectory
from .staging import StagedSite


@dataclass
class SiteStager:
    staged_site: StagedSite
    output: OutputDirectory
    lockfile: Lockfile
    previous_lockfile: Lockfile
    build_date: datetime.date
    include_pdfs: bool
    declared_pdf_paths: set[str] = field(default_factory=set)
    kept_pdf_paths: set[str] = field(default_factory=set)  # not rebuilt, because of --no-pdf
    page_dates: dict[str, datetime.date | None] = field(default_factory=dict)  # for the sitemap
    warnings: list[str] = field(default_factory=list)

    def stage_site(self, language_sites: Sequence[LanguageSite]) -> None:
        """Raise `InputError` if a file cannot be rendered, or if a link or a path is invalid."""
        versions = list_language_versions(language_sites)
        plans, link_origins = [], {}
        for site in language_sites:
            library = build_library(self.lockfile, site.sources, site.theme.language)
            plans.append(plan := SitePlan(site, versions, library, self.build_date))
            self._stage_language(site, library, plan)
            if not site.routes.prefix:
                self.staged_site.add_targets([create_manifest_target(library)])
            for link, key in site.config.keys_by_link.items():
                path = site.routes.get_output_path(rewrite_markdown_link(link, site.static_files))
                link_origins[path] = f"{site.sources.config_path}: {key}"
        self._stage_crawler_files(language_sites[0], plans[0])

        entries, get_origin = self.staged_site.entries, self.staged_site.get_origin
        validate_links(entries, self.declared_pdf_paths, get_origin, link_origins)
        self.staged_site.validate_paths()
        if self.kept_pdf_paths:
            self.warnings.append("The PDFs in the output were not rebuilt, and may be out of date.")

    def _stage_language(self, site: LanguageSite, library: Library, plan: SitePlan) -> None:
        selections = select_entries(site.config.booklets, library)
        editions = list(create_editions(site, selections))
        pdf_targets = [
            *(edition.target for edition in editions),
            *create_worksheet_targets(site, library),
        ]
        pdf_paths = {*target.paths for target in pdf_targets}
        self.declared_pdf_paths |= {site.routes.prefix + path for path in pdf_paths}
        if not self.include_pdfs:
            pdf_paths -= find_outdated_worksheets(site.config, library, self.previous_lockfile)
            pdf_paths = {
                path for path in pdf_paths if self.output.read_file(site.routes.prefix + path)
            }
            self.kept_pdf_paths |= {site.routes.prefix + path for path in pdf_paths}
            pdf_targets = []
        content_targets = plan.list_content_targets(pdf_paths)
        self.staged_site.add_targets(
            site.prefix_targets([*pdf_targets, *content_targets, *plan.iter_unindexed_targets()])
        )
        self.staged_site.keep_pdfs(self.kept_pdf_paths - self.staged_site.entries.keys())
        if editions:  # the downloads page comes last, because it shows each PDF and its size
            pdfs = {path: self._get_pdf_info(site.routes.prefix + path) for path in pdf_paths}
            listings = create_listings(editions, pdfs, site.theme.language)
            page = plan.create_page("downloads.html", "downloads.html", offers=listings)
            thumbnails = create_thumbnail_targets(editions, pdfs)
            self.staged_site.add_targets(site.prefix_targets([page, *thumbnails]))
            content_targets.append(page)
        paths = (target.path for target in content_targets)
        dates = collect_page_dates(paths, plan.markdown_pages, library, self.build_date)
        self.page_dates |= {site.routes.get_output_path(path): day for path, day in dates.items()}
        if not site.routes.prefix:
            self.warnings += describe_shared_puzzles(selections)

    def _get_pdf_info(self, path: str) -> PdfInfo:
        entry = self.staged_site.entries[path]
        file = self.output.staged_files.get(path, self.output.root / path)
        return PdfInfo(entry.page_count, entry.byte_count, entry.digest, file)

    def _stage_crawler_files(self, site: LanguageSite, plan: SitePlan) -> None:
        if site.routes.base_url:
            self.staged_site.add_targets(create_sitemap_targets(self.page_dates, plan.create_page))
        is_unmanaged = ROBOTS_PATH not in self.output.managed_paths
        has_own_file = is_unmanaged and (self.output.root / ROBOTS_PATH).exists()
        if not (has_own_file or ROBOTS_PATH in site.static_files):
            self.staged_site.add_targets([create_robots_target(site.routes.base_url)])
