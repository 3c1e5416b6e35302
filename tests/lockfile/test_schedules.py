"""The clock stands at noon on Wednesday 10 March 2027, unless a test moves it."""

import datetime
import re
import shutil
from xml.etree import ElementTree

import pytest
from pypdf import PdfReader

from support import (
    DAY_SECONDS,
    EPOCH,
    build_site,
    read_catalog,
    read_tree,
    replace_in_file,
    write_file,
)

DAILY = 'title = "Days"\n[daily]\nsize = "7x7"\ndays_ahead = 4\n'
WEEKLY = """
title = "Class"
base_url = "https://example.org/"
[[collections]]
slug = "week"
schedule = "weekly"
size = "7x6"
days_ahead = 7
"""


@pytest.fixture
def daily_site(site_directory):
    write_file(site_directory / "content/site.toml", DAILY)
    build_site(site_directory)
    return site_directory


def read_daily_boards(site_directory, directory="daily"):
    """Each day's board, as the link in its page has it."""
    pages = sorted((site_directory / "output" / directory).glob("[12]*.html"))
    return {page.stem: re.search(r'shikaku/([^"]+)"', page.read_text())[1] for page in pages}


def test_each_weekday_has_its_size_and_grade(site_directory):
    sizes = ["6x6", "7x6", "8x6", "9x6", "7x7", "8x7", "8x8"]
    write_file(
        site_directory / "content/site.toml",
        f'title = "Days"\n[daily]\nsizes = {sizes}\nstart = 2027-03-01\ndays_ahead = 1',
    )
    build_site(site_directory)
    week = [read_catalog(site_directory)[f"daily/2027-03-0{day}.html"] for day in range(1, 8)]
    assert [f"{len(day['rows'][0])}x{len(day['rows'])}" for day in week] == sizes
    grades = ["beginner", "easy", "easy", "medium", "medium", "hard", "expert"]
    assert [day["grade"] for day in week] == grades


def test_new_settings_apply_from_first_invisible_day(daily_site):
    before = read_daily_boards(daily_site)
    replace_in_file(daily_site / "content/site.toml", "7x7", "8x8")
    assert "apply from 2027-03-12" in build_site(daily_site).stderr
    after = read_daily_boards(daily_site)
    seen = ["2027-03-09", "2027-03-10", "2027-03-11"]
    assert [day for day in before if before[day] == after[day]] == seen
    assert {board[:3] for day, board in after.items() if day not in seen} == {"8/8"}


def test_new_seed_changes_no_day(daily_site):
    before = read_daily_boards(daily_site)
    replace_in_file(daily_site / "content/site.toml", "Days", "Other")
    build_site(daily_site)
    assert read_daily_boards(daily_site) == before


def test_earlier_clock_keeps_shown_days(daily_site):
    build_site(daily_site, epoch=EPOCH + 5 * DAY_SECONDS)
    before = read_daily_boards(daily_site)
    replace_in_file(daily_site / "content/site.toml", "7x7", "8x8")
    assert "was shown up to 2027-03-16" in build_site(daily_site).stderr
    assert (
        read_daily_boards(daily_site).items()
        >= {day: before[day] for day in before if day <= "2027-03-16"}.items()
    )


def test_late_build_fills_missed_days(daily_site):
    build_site(daily_site, epoch=EPOCH + 12 * DAY_SECONDS)
    first = datetime.date(2027, 3, 9)
    assert list(read_daily_boards(daily_site)) == [
        str(first + datetime.timedelta(day)) for day in range(18)
    ]


@pytest.mark.parametrize(
    "epoch", [315_532_800, EPOCH - 40 * DAY_SECONDS, EPOCH + 30 * 365 * DAY_SECONDS]
)
def test_implausible_clock_changes_nothing(daily_site, epoch):
    before = read_tree(daily_site / "output"), (daily_site / "puzzles.lock").read_text()
    assert "the build date" in build_site(daily_site, epoch=epoch, status=2).stderr
    assert (read_tree(daily_site / "output"), (daily_site / "puzzles.lock").read_text()) == before


def test_schedule_rejects_clock_before_2020(site_directory):
    build_site(site_directory, epoch=315_532_800)  # with no schedule, the date does not matter
    write_file(site_directory / "content/site.toml", DAILY)
    assert (
        "the build date 1980-01-01"
        in build_site(site_directory, epoch=315_532_800, status=2).stderr
    )
    write_file(
        site_directory / "puzzles.lock", "shikaku-press lock 1\n[daily]\n1980-01-01 3x2:2c4a\nend"
    )
    assert "(6 new)" in build_site(site_directory, "--recover").stderr


def test_future_days_are_unlisted_and_noindex(daily_site):
    assert sorted(read_catalog(daily_site)) == ["daily/2027-03-09.html", "daily/2027-03-10.html"]
    for day in read_daily_boards(daily_site):
        page = (daily_site / f"output/daily/{day}.html").read_text()
        assert ('<meta name="robots" content="noindex">' in page) == (day > "2027-03-10")


def test_weekly_collection_has_mondays_feed_and_worksheets(site_directory):
    write_file(site_directory / "content/site.toml", WEEKLY + 'worksheet = "letter"')
    build_site(site_directory)
    directory = site_directory / "output/puzzles/week"
    assert list(read_daily_boards(site_directory, "puzzles/week")) == ["2027-03-08", "2027-03-15"]
    titles = [
        title.text for title in ElementTree.parse(directory / "feed.xml").findall(".//{*}title")
    ]
    assert titles == ["Class · Weekly 7×6", "Week of 8 March 2027"]
    assert "2027-03-15-letter.pdf" in (directory / "2027-03-15.html").read_text()
    sheet = PdfReader(directory / "2027-03-15-letter.pdf").pages[0]
    assert "Week of 15 March 2027" in sheet.extract_text()
    assert sheet.mediabox.width == 612


def test_no_pdf_build_removes_worksheets_of_changed_boards(site_directory):
    write_file(site_directory / "content/site.toml", WEEKLY + 'worksheet = "a4"')
    build_site(site_directory)
    replace_in_file(site_directory / "content/site.toml", "7x6", "7x7")
    build_site(site_directory, "--no-pdf")
    directory = site_directory / "output/puzzles/week"
    assert [path.name for path in directory.glob("*.pdf")] == ["2027-03-08-a4.pdf"]
    assert ".pdf" not in (directory / "2027-03-15.html").read_text()
    replace_in_file(site_directory / "content/site.toml", '"week"', '"class"\nformerly = "week"')
    build_site(site_directory, "--no-pdf")
    assert not list((site_directory / "output").rglob("*.pdf"))


def test_deleted_day_is_generated_again(daily_site):
    before = read_daily_boards(daily_site)
    lock = daily_site / "puzzles.lock"
    write_file(lock, re.sub("2027-03-10 .*\n", "", lock.read_text()))
    shutil.rmtree(daily_site / "output")
    build_site(daily_site)
    assert read_daily_boards(daily_site).keys() == before.keys()


def test_changed_schedule_keeps_past_days(site_directory):
    write_file(site_directory / "content/site.toml", WEEKLY.replace('"weekly"', '"daily"'))
    build_site(site_directory)
    before = read_daily_boards(site_directory, "puzzles/week")
    write_file(site_directory / "content/site.toml", WEEKLY)
    build_site(site_directory)
    kept = ["2027-03-09", "2027-03-10", "2027-03-11", "2027-03-15"]
    assert (
        read_daily_boards(site_directory, "puzzles/week").items()
        >= {day: before[day] for day in kept}.items()
    )
    assert list(read_daily_boards(site_directory, "puzzles/week")) == ["2027-03-08", *kept]
    assert "Week of" not in (site_directory / "output/puzzles/week/2027-03-10.html").read_text()
    write_file(
        site_directory / "content/site.toml",
        WEEKLY.replace('schedule = "weekly"', "count = 2").replace("days_ahead = 7", ""),
    )
    assert "--discard week" in build_site(site_directory, status=2).stderr
