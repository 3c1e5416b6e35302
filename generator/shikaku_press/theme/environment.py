"""The theme: the bundled templates and static files, with a site's overrides applied."""

import traceback
from dataclasses import dataclass, field
from functools import lru_cache
from hashlib import sha256
from pathlib import Path

import jinja2
from markupsafe import escape

from ..errors import InputError
from ..i18n.display_names import DisplayNames
from ..i18n.language import Language
from ..util.files import (
    PACKAGE_DIRECTORY,
    compute_file_digest,
    decode_text,
    is_text_file,
    list_visible_files,
)

BUNDLED_TEMPLATE_DIRECTORY = PACKAGE_DIRECTORY / "templates"
OUTDATED_COPY_ADVICE = "If this file was copied from an earlier version, copy it again"


@dataclass(frozen=True)
class Theme:
    """Its `repr` depends only on its files' content and its language, so it can be a cache key."""

    digest: str
    language: Language
    paths: frozendict[str, Path] = field(repr=False, hash=False)  # by template name
    # Read once, so that an edit during a build cannot make the output disagree with `digest`.
    contents: frozendict[str, bytes] = field(repr=False, compare=False)

    @classmethod
    def load(
        cls,
        override_directory: Path | None = None,
        language_code: str = "en",
        prefixes: str | tuple[str, ...] = "",
    ) -> Theme:
        """Load the files whose names start with `prefixes`. "bundled/NAME" names an original."""
        bundled_paths = list_visible_files(BUNDLED_TEMPLATE_DIRECTORY)
        override_paths = list_visible_files(override_directory) if override_directory else {}
        paths = {
            name: path
            for name, path in (bundled_paths | override_paths).items()
            if name.startswith(prefixes) and not name.startswith("languages/")
        }
        paths |= {f"bundled/{name}": bundled_paths[name] for name in paths if name in bundled_paths}
        # A binary static file may be large, so it is copied from disk and never held in memory.
        contents = {
            name: path.read_bytes()
            for name, path in paths.items()
            if is_text_file(path) or not name.removeprefix("bundled/").startswith("static/")
        }
        digest = sha256()
        for name, path in paths.items():
            file_digest = (
                sha256(contents[name]).hexdigest()
                if name in contents
                else compute_file_digest(path)
            )
            digest.update(f"{name!r}{file_digest}".encode())
        catalog_directory = override_directory and override_directory / "languages"
        language = Language.load(language_code, catalog_directory)
        return cls(digest.hexdigest(), language, frozendict(paths), frozendict(contents))

    def get_text(self, name: str) -> str:
        return decode_text(self.contents[name], str(self.paths[name]))

    def render_template(self, name: str, /, **context: object) -> str:
        """Render a template. Raise `InputError`, with its file and line, for any failure."""
        try:
            return _create_environment(self).get_template(name).render(context)
        except Exception as error:  # an owner's template can raise any exception
            message = str(error)
            if isinstance(error, jinja2.TemplateNotFound):
                message = f"there is no template {error}"
            elif isinstance(error, jinja2.UndefinedError):
                message = f"{error}. {OUTDATED_COPY_ADVICE}"
            raise InputError(f"{self._locate_error(error)}: {message}") from None

    def _locate_error(self, error: Exception) -> str:
        if isinstance(error, jinja2.TemplateSyntaxError):  # Jinja's lexer puts the file in `name`
            return f"{error.filename or error.name}:{error.lineno}"
        template_filenames = set(map(str, self.paths.values()))
        for frame in reversed(traceback.extract_tb(error.__traceback__)):
            if frame.filename in template_filenames:
                return f"{frame.filename}:{frame.lineno}"
        return "templates"


@lru_cache(maxsize=16)
def _create_environment(theme: Theme) -> jinja2.Environment:
    def load_template(name: str) -> tuple[str, str, None] | None:
        return (theme.get_text(name), str(theme.paths[name]), None) if name in theme.paths else None

    environment = jinja2.Environment(
        loader=jinja2.FunctionLoader(load_template),
        autoescape=True,
        extensions=["jinja2.ext.i18n"],
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "ensure_ascii": False}
    _install_language(environment, theme.language)
    return environment


def _install_language(environment: jinja2.Environment, language: Language) -> None:
    translations = language.translations
    # Jinja trusts a translation as markup, but a catalog contains plain text.
    environment.install_gettext_callables(  # type: ignore[attr-defined]
        gettext=lambda *arguments: escape(translations.gettext(*arguments)),
        ngettext=lambda *arguments: escape(translations.ngettext(*arguments)),
        newstyle=True,
    )
    environment.globals.update(
        language=language,
        names=DisplayNames(language),
        phrase=language.get_message,
        plural=language.get_plural_messages,
    )
