"""The WeasyPrint adapter: fonts, Pango, network isolation and reproducibility."""

import os
import socket
import subprocess

import pytest

from paper import generate_boards
from shikaku_press.book import pdf_renderer
from support import (
    COMMAND,
    FOUR_ROOMS,
    ROOT,
    run_command,
    start_command,
    write_file,
)


def test_missing_font_error_names_style_sheet_and_family(tmp_path):
    face = '@font-face { font-family: Own; src: url("own.woff") }'
    write_file(tmp_path / "own/static/fonts/fonts.css", face)
    options = "--templates", tmp_path / "own", "-o", tmp_path / "book.pdf"
    result = run_command("book", "-", *options, stdin=FOUR_ROOMS, status=2)
    assert "fonts.css: Font-face 'Own' cannot be loaded" in result.stderr


def test_character_without_glyph_is_rejected(book):
    book(generate_boards("6x6"), "--title", "A \U0010fffd", status=2)
    assert "no font can draw" in book.stderr
    assert "U+10FFFD" in book.stderr


def test_missing_japanese_font_error_names_package(tmp_path):
    fonts = write_file(
        tmp_path / "fonts.conf",
        f"<fontconfig><dir>{ROOT}/templates/static/fonts</dir></fontconfig>",
    )
    command = [COMMAND, "book", FOUR_ROOMS, "--title", "四角に切れ", "-o", tmp_path / "x.pdf"]
    result = subprocess.run(
        command, env=os.environ | {"FONTCONFIG_FILE": str(fonts)}, capture_output=True, text=True
    )
    assert result.returncode == 2
    assert "fonts-noto-cjk" in result.stderr


def test_pango_error_names_homebrew_directory(tmp_path, monkeypatch):
    monkeypatch.setattr("sys.platform", "darwin")
    monkeypatch.setattr(pdf_renderer, "HOMEBREW_LIBRARIES", [tmp_path])
    assert "DYLD" not in pdf_renderer.describe_missing_pango()
    write_file(tmp_path / "libpango-1.0.dylib", "")
    assert f"export DYLD_FALLBACK_LIBRARY_PATH={tmp_path}" in pdf_renderer.describe_missing_pango()


def test_remote_image_is_rejected_without_connecting(book, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as server:
        front = write_file(
            tmp_path / "front.md", f"![x](http://127.0.0.1:{server.getsockname()[1]}/x.png)"
        )
        book(generate_boards("6x6"), "--front-matter", front, status=2)
        assert "only local files" in book.stderr
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()


@pytest.mark.parametrize("preset", ["a4", "folded"])
def test_pdf_is_independent_of_build_time(tmp_path, preset):
    for epoch in (1, 2):
        path = tmp_path / f"{epoch}.pdf"
        start_command("book", FOUR_ROOMS, "--preset", preset, "-o", path, epoch=epoch).communicate()
    assert (tmp_path / "1.pdf").read_bytes() == (tmp_path / "2.pdf").read_bytes()
