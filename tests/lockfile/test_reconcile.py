"""`reconcile_lockfile` on values in memory, without a build."""

import datetime
import tomllib
from pathlib import Path

import pytest

from shikaku_press import check, read
from shikaku_press.config.site import SiteConfig
from shikaku_press.errors import InputError
from shikaku_press.lockfile.reconcile import LockOverrides, reconcile_lockfile
from shikaku_press.lockfile.serialization import format_lockfile, parse_lockfile
from shikaku_press.sources.generated import load_generated_source
from shikaku_press.sources.handmade import HandmadePuzzle, HandmadeSource
from shikaku_press.sources.loading import SiteSources

BUILD_DATE = datetime.date(2027, 3, 10)
SPEC = "size=4x4 grade=any symmetry=rotational placement=anywhere"
FIRST, SECOND, THIRD = "4x4:a6d4d2a4b", "4x4:4d4d4d4", "3x3:3b3b3b"
COUNTED_SECTION = f"[small] {SPEC}\n1 {FIRST}\n2 {SECOND}"
DAILY = 'schedule = "daily"\ndays_ahead = 3'


def create_lockfile(sections):
    return parse_lockfile(enumerate(f"shikaku-press lock 2\n{sections}\nend".split("\n")), "lock")


def create_sources(slug=None, keys="", size="4x4", handmade=()):
    table = f'[[collections]]\nslug = "{slug}"\nsize = "{size}"\n{keys}' if slug else ""
    config = SiteConfig.model_validate(tomllib.loads(f'title = "Test"\n{table}'))
    generated = [load_generated_source(table, Path()) for table in config.collections]
    puzzles = tuple(HandmadePuzzle(check(*read(text)).puzzle, "") for text in handmade)
    own = [HandmadeSource("own", "Own", "", puzzles)] if puzzles else []
    return SiteSources(config, Path(), tuple(generated), tuple(own))


def reconcile_sections(sections, sources, **overrides):
    lockfile = create_lockfile(sections)
    result = reconcile_lockfile(lockfile, sources, LockOverrides(**overrides), BUILD_DATE)
    assert lockfile == create_lockfile(sections)
    return result


def list_entry_lines(result):
    return [line for line in format_lockfile(result.lockfile).split("\n") if line[:1].isdigit()]


def test_higher_count_lists_only_new_numbers():
    result = reconcile_sections(COUNTED_SECTION, create_sources("small", "count = 4"))
    assert result.missing_names == {"small": ("3", "4")}
    assert (result.lockfile, result.warnings) == (create_lockfile(COUNTED_SECTION), ())


def test_lower_count_withdraws_last_boards():
    result = reconcile_sections(COUNTED_SECTION, create_sources("small", "count = 1"))
    assert list_entry_lines(result) == [f"1 {FIRST}", f"2 {SECOND} withdrawn"]
    assert "no longer published: small (2)" in result.warnings[0]


def test_changed_spec_requires_discard():
    sources = create_sources("small", "count = 2", size="6x6")
    with pytest.raises(InputError, match="--discard small"):
        reconcile_sections(COUNTED_SECTION, sources)
    result = reconcile_sections(COUNTED_SECTION, sources, discard=["small"])
    assert (result.missing_names, list_entry_lines(result)) == ({"small": ("1", "2")}, [])


def test_new_slug_with_same_spec_requires_formerly():
    with pytest.raises(InputError, match='add formerly = "small"'):
        reconcile_sections(COUNTED_SECTION, create_sources("tiny", "count = 2"))
    sources = create_sources("tiny", 'count = 2\nformerly = "small"')
    result = reconcile_sections(COUNTED_SECTION, sources)
    assert (list(result.lockfile), result.missing_count) == (["tiny"], 0)
    assert result.lockfile["tiny"].former_slugs == ("small",)


@pytest.mark.parametrize(
    ("section", "keys"),
    [(COUNTED_SECTION, DAILY), (f"[small] {SPEC}\n2027-03-10 {FIRST}", "count = 2")],
)
def test_exchanging_count_and_schedule_is_not_a_rename(section, keys):
    result = reconcile_sections(section, create_sources("other", keys))
    assert not result.lockfile["small"].published_entries
    assert result.missing_names["other"]


def test_changed_schedule_spec_replaces_only_invisible_days():
    section = f"[days] {SPEC}\n2027-03-11 {FIRST}\n2027-03-12 {SECOND}"
    result = reconcile_sections(section, create_sources("days", DAILY, size="6x6"))
    assert list_entry_lines(result) == [f"2027-03-11 {FIRST}"]
    assert result.missing_names == {"days": ("2027-03-12", "2027-03-13")}


def test_new_handmade_board_never_reuses_withdrawn_name():
    section = f"[own] hand-made\n1 {FIRST}\n2 3x2:2c4a"
    result = reconcile_sections(section, create_sources(handmade=[THIRD, FIRST]))
    assert list_entry_lines(result) == [f"1 {FIRST}", "2 3x2:2c4a withdrawn", f"3 {THIRD}"]


def test_handmade_copy_of_generated_board_is_rejected():
    with pytest.raises(InputError, match="duplicate, rotation or reflection"):
        reconcile_sections(COUNTED_SECTION, create_sources(handmade=[FIRST]))
