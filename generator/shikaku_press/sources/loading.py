"""Load every collection that a site's content directory declares."""

from dataclasses import dataclass
from pathlib import Path

from ..config.site import CONFIG_FILENAME, SiteConfig
from ..errors import InputError, prefix_errors
from ..i18n.language import Language
from .generated import GeneratedSource, load_generated_source
from .handmade import HandmadeSource, load_handmade_sources
from .lessons import create_lesson_sources

type Source = GeneratedSource | HandmadeSource


@dataclass(frozen=True)
class SiteSources:
    config: SiteConfig
    content_directory: Path
    generated: tuple[GeneratedSource, ...]
    handmade: tuple[HandmadeSource, ...]

    @property
    def config_path(self) -> Path:
        return self.content_directory / CONFIG_FILENAME

    @property
    def by_slug(self) -> dict[str, Source]:
        sources: list[Source] = [*self.generated, *self.handmade]
        return {source.slug: source for source in sources}

    @property
    def board_counts(self) -> dict[str, int]:
        """The number of boards in each collection without a schedule, by slug."""
        counts = {source.slug: len(source.puzzles) for source in self.handmade}
        return counts | {
            source.slug: source.config.count for source in self.generated if source.config.count
        }


def load_sources(config: SiteConfig, content_directory: Path, language: Language) -> SiteSources:
    generated_sources = []
    for collection in config.generated_collections:
        with prefix_errors(content_directory / CONFIG_FILENAME, collection.slug):
            generated_sources.append(load_generated_source(collection, content_directory))
    handmade_sources = load_handmade_sources(content_directory / "puzzles", config)
    if config.lessons:
        own_slugs = {source.slug for source in handmade_sources}
        lesson_sources = list(create_lesson_sources(language, config.puzzles))
        handmade_sources[:0] = (source for source in lesson_sources if source.slug not in own_slugs)
        lesson_slugs = {source.slug for source in lesson_sources}
        if conflicting_slugs := lesson_slugs & {source.slug for source in generated_sources}:
            raise InputError(
                f"{content_directory / CONFIG_FILENAME}: lessons: the lessons need the slug "
                f"{min(conflicting_slugs)!r}; rename your collection"
            )
    return SiteSources(config, content_directory, tuple(generated_sources), tuple(handmade_sources))
