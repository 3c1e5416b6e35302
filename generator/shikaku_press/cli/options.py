"""Arguments and options that several commands share."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from ..formats.writer import TEXT_FORMATS

PICTURE_FORMATS = ("svg", "png", "pdf")
FORMATS = click.Choice([*TEXT_FORMATS, "svg"])  # the formats that are text


sources_argument = click.argument("sources", metavar="SOURCE...", nargs=-1, required=True)
jobs_option = click.option(
    "--jobs",
    "-j",
    type=click.IntRange(1, 256),
    help="Worker processes.  [default: one for each core]",
)


def add_site_options[F: Callable[..., Any]](command: F) -> F:
    """Add the DIR argument, `--jobs` and `--no-pdf`."""
    directory_type = click.Path(exists=True, file_okay=False, path_type=Path)
    add_directory = click.argument(
        "site_directory", metavar="[DIR]", type=directory_type, default="."
    )
    add_no_pdf = click.option(
        "--no-pdf", is_flag=True, help="Build no PDFs, and keep existing ones."
    )
    return add_directory(jobs_option(add_no_pdf(command)))
