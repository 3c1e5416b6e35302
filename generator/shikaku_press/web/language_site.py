"""The inputs of a site in one of its languages."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from ..book.booklet import THEME_FILES
from ..config.site import CONFIG_FILENAME, SiteConfig
from ..errors import InputError
from ..sources.loading import SiteSources, load_sources
from ..theme.environment import Theme
from ..util.files import list_visible_files
from ..util.urls import encode_url
from .page_sources import PageSource, load_page_sources
from .routes import Routes
from .site_context import LanguageVersion
from .targets import BuildTarget


@dataclass(frozen=True)
class LanguageSite:
    sources: SiteSources
    theme: Theme
    print_theme: Theme  # has only the files of booklets, so a page's template is not in their key
    routes: Routes
    page_sources: list[PageSource]
    static_files: dict[str, Path]  # the owner's, by output path

    @property
    def config(self) -> SiteConfig:
        return self.sources.config

    def prefix_targets(self, targets: Iterable[BuildTarget]) -> Iterator[BuildTarget]:
        """Move `targets` below this language's root. Only the first language has shared files."""
        prefix = self.routes.prefix
        for target in targets:
            if not (prefix and self.routes.is_shared(target.path)):
                path, *extra_paths = (prefix + path for path in target.paths)
                yield target._replace(path=path, extra_paths=tuple(extra_paths))


def load_language_site(
    config: SiteConfig, content_directory: Path, template_directory: Path
) -> LanguageSite:
    """Load and validate the theme, the collections and the pages for `config.language`."""
    code = config.language
    theme = Theme.load(template_directory, code)
    if config.languages and not theme.language.has_translations:
        raise InputError(
            f"{content_directory / CONFIG_FILENAME}: languages: unknown language {code!r}. "
            f"Use en, de, es or ja, or add templates/languages/{code}.po"
        )
    static_files = list_visible_files(content_directory / "static")
    routes = Routes(
        prefix=f"{code}/" if code in config.languages[1:] else "",
        base_url=encode_url(config.base_url),
        clean_urls=config.clean_urls,
        shared_paths=tuple(path for path in static_files if not Routes().is_shared(path)),
    )
    return LanguageSite(
        sources=load_sources(config, content_directory, theme.language),
        theme=theme,
        print_theme=Theme.load(template_directory, code, prefixes=THEME_FILES),
        routes=routes,
        page_sources=load_page_sources(content_directory / "pages", config, theme),
        static_files=static_files,
    )


def list_language_versions(sites: Sequence[LanguageSite]) -> tuple[LanguageVersion, ...]:
    return tuple(
        LanguageVersion(
            site.config.language,
            site.theme.language.native_name,
            site.routes,
            tuple(source.path for source in site.page_sources if source.fallback_language),
        )
        for site in sites
    )
