"""Shared test code: the command, small sites and sample boards."""

import json
import os
import subprocess
import sys
from pathlib import Path

from click.testing import CliRunner

from shikaku_press.cli.main import main

ROOT = Path(__file__).parents[1]
COMMAND = str(Path(sys.executable).with_name("shikaku-press"))
EPOCH = 1_804_680_000  # Wednesday 10 March 2027, at noon UTC
DAY_SECONDS = 86_400

FOUR_ROOMS = "4x4:a6d4d2a4b"
AMBIGUOUS = "2x2:2b2"
ANY_AREA = "2 . .\n. ? .\n"
BEYOND = "12x12:e6d4a6a4d6_6b3a3k6b6d4a3c2a6d4g6e3b3e2a2g6f6a4a3b2_2b2a3c4c3_3d4c3c6e2_2b4"
MARKUP_TEXT = """Zoë's "<b>best</b>" & </script> \\ {{ x }}"""

SMALL_SITE = """
title = "Small"
seed = "small"

[[collections]]
slug = "easy"
size = "6x5"
grade = "easy"
count = 3
"""
BOOKLET = """
[[booklets]]
slug = "all"
title = "All"
collections = ["easy"]
"""


def run_command(*arguments, stdin=None, status=0, epoch=EPOCH):
    """Run the command in this process. Fail on a traceback or on any exit status but `status`."""
    result = CliRunner().invoke(
        main,
        [str(argument) for argument in arguments],
        input=stdin,
        env={"SOURCE_DATE_EPOCH": str(epoch)},
        catch_exceptions=False,
    )
    assert result.exit_code == status, result.stderr
    return result


def start_command(*arguments, epoch=EPOCH, **options):
    """Start the command in a subprocess."""
    return subprocess.Popen(
        [COMMAND, *map(str, arguments)],
        env=os.environ | {"SOURCE_DATE_EPOCH": str(epoch)},
        stderr=subprocess.PIPE,
        text=True,
        **options,
    )


def read_records(*arguments, **options):
    output = run_command(*arguments, "--format", "json", **options).stdout
    return [json.loads(line) for line in output.splitlines()]


def build_site(site_directory, *arguments, **options):
    return run_command("build", site_directory, "--jobs", "1", *arguments, **options)


def write_file(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode() if isinstance(text, str) else text)
    return path


def replace_in_file(path, old, new):
    text = path.read_text()
    assert old in text
    path.write_text(text.replace(old, new))


def read_tree(directory):
    files = (path for path in directory.rglob("*") if path.is_file())
    return {path.relative_to(directory).as_posix(): path.read_bytes() for path in files}


def read_catalog(site_directory):
    return {
        entry["page"]: entry
        for entry in json.loads((site_directory / "output/catalog.json").read_text())
    }
