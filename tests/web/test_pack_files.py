"""The pack files of counted collections. tests/browser/test_packs.py plays them."""

import re

import pytest

from shikaku_press import read
from shikaku_press.errors import InputError
from shikaku_press.web.packs import PACK_PATH, parse_pack
from support import build_site, read_tree, replace_in_file


def read_packs(site_directory):
    files = read_tree(site_directory / "output")
    return {path: data for path, data in files.items() if PACK_PATH.fullmatch(path)}


def test_packs_hold_locked_boards_and_full_pack_never_changes(site_directory):
    config_path = site_directory / "content/site.toml"
    replace_in_file(config_path, 'size = "6x5"', 'size = "7x7"')
    replace_in_file(config_path, "count = 3", "count = 201\npages = 1")
    build_site(site_directory)
    full_pack = read_packs(site_directory)["packs/easy/1.js"]
    replace_in_file(config_path, "count = 201\npages = 1", "count = 203\npages = 2")
    build_site(site_directory)
    packs = read_packs(site_directory)
    boards = list(
        read("\n".join(re.findall(r"7x7:\S+", (site_directory / "puzzles.lock").read_text())))
    )
    assert packs["packs/easy/1.js"] == full_pack
    assert sorted(map(parse_pack, packs.values()), key=lambda pack: pack[1]) == [
        ("easy", 1, boards[:200]),
        ("easy", 201, boards[200:]),
    ]


def test_invalid_pack_raises_input_error(site_directory):
    build_site(site_directory)
    (data,) = read_packs(site_directory).values()
    for invalid_data in (
        b"",
        b"\xff",
        b"[]",
        data[:-20],
        data.replace(b'"version":1', b'"version":2'),
    ):
        with pytest.raises(InputError, match="pack"):
            parse_pack(invalid_data)
