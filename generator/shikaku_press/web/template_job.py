"""The job that renders a page, or any other file, from a template."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import partial

from markupsafe import Markup

from ..graphics.svg import draw_board
from ..theme.environment import Theme
from .page_metadata import insert_page_metadata
from .player_data import PLAYER_FUNCTIONS
from .routes import Routes
from .security_policy import format_csp_sources


@dataclass(frozen=True)
class TemplateJob:
    theme: Theme
    template_name: str
    path: str  # of the page from which relative links start
    context: Mapping[str, object]
    routes: Routes = field(default_factory=Routes)

    def render_markup(self) -> Markup:
        return Markup(self._render_template(self.template_name))

    def render(self) -> bytes:
        text = self.routes.rewrite_absolute_urls(self._render_template(self.template_name))
        if self.template_name.endswith(".html") and self.template_name != "moved.html":
            text = insert_page_metadata(
                text, self.template_name, self.path, self.context, self._render_template
            )
        return text.encode()

    def _render_template(self, name: str, **extra_context: object) -> str:
        return self.theme.render_template(
            name,
            path=self.path,
            draw=partial(draw_board, language=self.theme.language),
            allowances=format_csp_sources,
            player=PLAYER_FUNCTIONS,
            url=partial(self.routes.create_relative_url, self.path),
            **self.context,
            **extra_context,
        )
