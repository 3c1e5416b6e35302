"""The build cache: invalid contents, and large static files."""

import tracemalloc

import pytest

from support import build_site, read_tree, write_file


@pytest.mark.parametrize(
    "corrupt",
    [
        lambda text: "[1",
        lambda text: "[" * 200_000,
        lambda text: text.replace('"static/site.css"', '"static/gone.css"'),
        lambda text: text.replace("[]", "null"),
        lambda text: text.replace("[]", "[[7]]"),
    ],
    ids=["truncated", "nested", "wrong link", "null list", "wrong type"],
)
def test_invalid_cache_is_a_cache_miss(site_directory, corrupt):
    build_site(site_directory)
    expected_output = read_tree(site_directory / "output")
    cache_path = site_directory / ".shikaku-press/cache.json"
    text = cache_path.read_text()
    assert corrupt(text) != text
    cache_path.write_text(corrupt(text))
    build_site(site_directory)
    assert read_tree(site_directory / "output") == expected_output


def test_directory_in_place_of_cache_is_a_cache_miss(site_directory):
    write_file(site_directory / ".shikaku-press/cache.json/file", "")
    assert "Built 3 puzzles" in build_site(site_directory).stderr


@pytest.mark.parametrize(
    ("source", "output_path"),
    [("content/static/film.mp4", "film.mp4"), ("templates/static/film.mp4", "static/film.mp4")],
)
def test_large_static_file_is_streamed(site_directory, source, output_path):
    byte_count = 30_000_000
    build_site(site_directory)
    path = write_file(site_directory / source, bytes(byte_count))
    tracemalloc.start()
    try:
        build_site(site_directory)
        assert ": 0 of" in build_site(site_directory).stderr
        peak_bytes = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak_bytes < byte_count / 3
    with path.open("r+b") as file:
        file.write(b"edited")
    build_site(site_directory)
    assert (site_directory / "output" / output_path).read_bytes() == path.read_bytes()
