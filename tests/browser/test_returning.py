"""The pages that list boards: today's puzzles, calendars, streaks, times and games to continue."""

import datetime
import json
import shutil

import pytest
from playwright.sync_api import expect

from player import Player
from support import EPOCH


def parse_timestamp(moment):
    return datetime.datetime.fromisoformat(moment).timestamp()


def get_heading(page):
    return page.get_by_role("heading", level=1)


@pytest.mark.parametrize(
    ("zone", "moment", "title"),
    [
        ("Asia/Tokyo", "2027-03-11T00:30+09:00", "11 March 2027"),
        ("Etc/GMT+8", "2027-03-09T23:30-08:00", "9 March 2027"),
    ],
)
def test_dailies_follow_visitor_date(open_page, zone, moment, title):
    page = open_page("index.html", now=parse_timestamp(moment), timezone_id=zone)
    expect(get_heading(page)).to_contain_text(title)
    expect(page.get_by_text("run out")).to_be_hidden()
    short = page.get_by_role("link", name="The short daily").first
    assert short.get_attribute("href").endswith(f"short/{moment[:10]}.html")
    rooms = json.loads(page.locator(".player script").text_content())["answer"]
    Player(page, rooms).solve_board()
    expect(page.locator(".schedules li").first).to_contain_text("1 day in a row")
    page.get_by_role("link", name="Daily", exact=True).click()
    latest = page.locator(".calendar").first.get_by_role("link").last
    expect(latest).to_contain_text(title)
    expect(latest).to_contain_text("Solved")


@pytest.mark.parametrize("delayed_path", ["static/daily.js", "daily/2027-03-11.js"])
def test_build_day_board_is_hidden_while_loading(open_page, server_url, delayed_path):
    page = open_page("404.html", root=server_url, now=parse_timestamp("2027-03-11T12:00Z"))
    held_routes = []
    page.route(server_url + delayed_path, lambda route: held_routes.append(route))
    with page.expect_request(server_url + delayed_path):
        page.goto(server_url + "index.html", wait_until="commit")
    page.wait_for_function("Boolean(window.Shikaku?.Player)")  # which waits for the stylesheets
    page.locator(".board").wait_for(state="attached")
    assert page.locator(".board > svg .clues").is_hidden()
    assert page.locator(".board > svg .lines").is_visible()
    placeholder = page.locator(".today").evaluate("e => getComputedStyle(e, '::before').content")
    assert "Loading today’s puzzle" in placeholder
    held_routes[0].continue_()
    expect(get_heading(page)).to_contain_text("11 March")
    assert page.locator(".board").is_visible()


def test_home_page_reports_exhausted_schedule(open_page):
    page = open_page("index.html", now=parse_timestamp("2030-01-01T12:00Z"))
    expect(page.get_by_text("run out for now")).to_be_visible()
    expect(get_heading(page)).to_contain_text("13 March 2027")


def test_home_page_reports_failed_load_and_retries(open_page, sample_site, tmp_path):
    shutil.copytree(sample_site / "output/static", tmp_path / "static")
    shutil.copy(sample_site / "output/index.html", tmp_path)
    (tmp_path / "daily").mkdir()
    (tmp_path / "daily/2027-03-11.js").write_text("")
    page = open_page(
        "index.html", root=tmp_path.as_uri() + "/", now=parse_timestamp("2027-03-11T12:00Z")
    )
    expect(page.get_by_text("failed to load")).to_be_visible()
    assert page.locator(".board").is_hidden()
    shutil.copy(sample_site / "output/daily/2027-03-11.js", tmp_path / "daily")
    page.get_by_role("button", name="Try again").click()
    expect(get_heading(page)).to_contain_text("11 March 2027")


def test_midnight_keeps_board_in_progress_and_its_streak(open_page, catalog):
    page = open_page("index.html?embed", now=EPOCH - 86_400, timezone_id="UTC")
    page.set_viewport_size({"width": 360, "height": 560})
    heading = page.locator("h1")
    expect(heading).to_have_text("Daily Shikaku: 9 March 2027")
    page.clock.fast_forward("24:00:00")
    expect(heading).to_contain_text("10 March")
    player = Player(page, catalog["daily/2027-03-10.html"]["rooms"])
    player.drag_cells(*player.corners.pop())
    expected_box = page.locator(".board").bounding_box()
    page.clock.fast_forward("24:00:00")
    expect(page.get_by_role("status")).to_contain_text("still counts for your streak")
    assert page.locator(".board").bounding_box() == expected_box
    assert page.evaluate("document.documentElement.scrollHeight") == 560
    player.solve_board()
    expect(page.get_by_role("status")).to_contain_text("1 day in a row")
    player.press_buttons("Play today’s puzzle")
    expect(heading).to_contain_text("11 March")


@pytest.mark.parametrize(
    ("name", "first_edit_moment", "win_moment", "expected_text"),
    [
        ("index.html", "10T23:58", "11T00:01", "2 days in a row"),
        ("daily/2027-03-10.html", "10T23:58", "11T23:50", "2 days in a row"),
        ("daily/2027-03-10.html", "10T23:58", "12T00:01", "Too late for the streak"),
        ("daily/2027-03-10.html", "11T09:00", None, "Too late for the streak"),  # a stale tab
    ],
)
def test_streak_day_comes_from_game(
    open_page, create_storage_script, catalog, name, first_edit_moment, win_moment, expected_text
):
    script = create_storage_script({"daily/2027-03-09.html": {"day": "2027-03-09"}})
    page = open_page(name, script=script, timezone_id="UTC")
    player = Player(page, catalog["daily/2027-03-10.html"]["rooms"])
    page.clock.set_system_time(parse_timestamp(f"2027-03-{first_edit_moment}Z"))
    player.drag_cells(*player.corners.pop())
    if win_moment:
        page.clock.set_system_time(parse_timestamp(f"2027-03-{win_moment}Z"))
        page.reload()
        expect(get_heading(page)).to_contain_text("10 March")
    if name == "index.html":
        expect(page.locator(".schedules li").first).to_contain_text("1 day in a row")
    player.solve_board()
    expect(page.get_by_role("status")).to_contain_text(expected_text)


def test_win_shows_best_time_streak_and_countdown(open_page, create_storage_script, catalog):
    results = {
        "daily/2027-03-08.html": {"seconds": 1, "hints": 9},
        "daily/2027-03-09.html": {"seconds": 600},
    }
    spies = """;navigator.share = ({text}) => (window.sharedText = text)
        if (navigator.storage) navigator.storage.persist =
            async () => (sessionStorage[sessionStorage.length] = 1)"""
    page = open_page(
        "index.html",
        now=parse_timestamp("2027-03-10T19:00+09:00"),
        timezone_id="Asia/Tokyo",
        script=create_storage_script(results) + spies,
    )
    player = Player(page, catalog["daily/2027-03-10.html"]["rooms"])
    page.clock.fast_forward(60_000)
    assert page.evaluate("sessionStorage.length") == 0
    player.solve_board()
    for _ in range(2):
        expect(page.get_by_role("status")).to_contain_text("(was 10:00) · 3 days in a row")
        assert page.get_by_text("Next puzzle in 5 hours").is_visible()
        assert page.evaluate("sessionStorage.length") == 1  # the number of calls to persist()
        player.press_buttons("Share result")
        assert page.evaluate("sharedText").splitlines()[2] == "3 days in a row"
        page.reload()
    snippet = page.locator(".snippet").text_content()
    assert 'src="https://example.org/sample/index.html?embed" title="The daily puzzle"' in snippet


def test_shared_text_states_size_and_grade_once(open_player):
    script = "navigator.share = ({text}) => (window.sharedText = text)"
    player = open_player("puzzles/7x7-easy/1.html", script=script)
    player.solve_board()
    player.press_buttons("Share result")
    assert player.page.evaluate("sharedText").splitlines()[0] == "Shikaku: 7×7 Easy, no. 1"


def test_home_board_is_visible_without_javascript(open_page):
    assert open_page("index.html", java_script_enabled=False).locator(".board").is_visible()


def test_archive_without_javascript_hides_future_days(open_page):
    page = open_page("daily/index.html", java_script_enabled=False)
    assert "10 March" in page.get_by_role("link", name="March").last.inner_text()
    assert "11 March" not in page.locator("main").inner_text()
    page.goto(page.url.replace("daily/", "puzzles/weekly/"))
    assert "8 March" in page.locator("main").inner_text()
    assert "15 March" not in page.locator("main").inner_text()


def test_late_win_does_not_extend_streak(open_player):
    player = open_player("puzzles/short/2027-03-09.html", timezone_id="UTC")
    player.solve_board()
    player.page.get_by_role("link", name="The short daily").click()
    expect(player.page.locator(".figures dd").first).to_have_text("0 days in a row")


def test_archive_shows_calendar_streak_and_times(open_page, create_storage_script):
    results = {
        "daily/2027-03-05.html": {"seconds": 300, "day": "2027-03-05"},
        "daily/2027-03-06.html": {"seconds": 9, "hints": 7, "day": "2027-03-07"},  # a day late
        "daily/2027-03-07.html": True,  # as version 1 stored it
        "daily/2027-03-08.html": {"seconds": 5, "peeked": True, "day": "2027-03-08"},
        "daily/2027-03-09.html": {"seconds": 61, "day": "2027-03-09"},
        "daily/2027-02-28.html": {"seconds": 100},
        "puzzles/weekly/2027-02-22.html": {"day": "2027-03-01"},
        "puzzles/weekly/2027-03-01.html": {"seconds": 4000, "day": "2027-03-07"},
        "puzzles/weekly/2027-03-08.html": {"seconds": 2000},
    }
    page = open_page("daily/index.html", script=create_storage_script(results))
    figures = page.locator(".figures dd").all_text_contents()
    assert figures == ["3 days in a row", "1:01", "1:40", "0:09"]
    assert page.get_by_text("if you begin it before the next one appears").is_visible()
    assert "6 March" in page.get_by_role("link", name="Solved late").inner_text()
    assert page.get_by_text("You have solved 6 of 13.").is_visible()
    assert page.get_by_role("heading", level=2).all_text_contents() == [
        "March 2027",
        "February 2027",
    ]
    sunday_box = page.get_by_text("Sun", exact=True).last.bounding_box()
    assert page.get_by_role("link", name="28 February").bounding_box()["x"] == sunday_box["x"]
    page.goto(page.url.replace("daily/", "puzzles/weekly/"))
    assert page.locator(".figures dd").all_text_contents() == ["2 weeks in a row", "33:20", "50:00"]
    assert page.locator(".calendar").get_by_role("link").count() == 3


@pytest.mark.parametrize("name", ["index.html", "puzzles/index.html"])
def test_lists_show_counts_and_unfinished_games(open_page, create_storage_script, name):
    begun = ["puzzles/7x7-easy/3.html", "puzzles/first-steps/1.html"]
    page = open_page(name, script=create_storage_script({"puzzles/7x7-easy/1.html": True}, begun))
    expect(page.get_by_text("1 solved · 1 begun")).to_have_count(1)
    assert page.get_by_text("Top left.").is_visible()  # what "Corner clues" means
    links = page.locator(".unfinished a")
    expect(links).to_have_text(["Four rooms", "7×7 Easy, no. 3"])
    links.last.click()
    expect(page.get_by_text("Edits:")).to_have_text("Edits: 1")


@pytest.mark.parametrize(
    ("solved", "expected_page"),
    [([], "6.html"), ([6, 1, 2], "3.html"), ([1, 2, 3, 4, 6], "index.html")],
)
def test_new_puzzle_skips_solved_boards(open_page, create_storage_script, solved, expected_page):
    script = create_storage_script({f"puzzles/7x7-easy/{number}.html": True for number in solved})
    page = open_page("puzzles/7x7-easy/5.html", script=script)
    page.get_by_role("link", name="New puzzle").click()
    page.wait_for_url(f"**/7x7-easy/{expected_page}")
    expect(page.get_by_text("no other unsolved")).to_have_count(int(expected_page == "index.html"))


def test_new_puzzle_reports_last_unsolved_handmade_board(open_page, create_storage_script, catalog):
    paths = [path for path in catalog if path.startswith("puzzles/practice/")]
    page = open_page(
        paths[1], script=create_storage_script(dict.fromkeys({*paths} - {paths[1]}, 1))
    )
    page.get_by_role("link", name="New puzzle").click()
    expect(page.get_by_role("alert")).to_contain_text("no other unsolved")


def test_new_puzzle_moves_backwards_in_schedule(open_page, create_storage_script):
    page = open_page(
        "index.html",
        script=create_storage_script({f"daily/2027-03-0{day}.html": True for day in (9, 8)}),
    )
    page.get_by_role("link", name="New puzzle").click()
    page.wait_for_url("**/daily/2027-03-07.html")


def test_phone_links_lead_from_home_page_through_lessons(open_page, catalog):
    page = open_page("index.html", viewport={"width": 360, "height": 640})
    invitation = page.get_by_role("link", name="New to Shikaku?")
    expect(invitation).to_be_in_viewport()
    invitation.click()
    page.wait_for_url("**/learn/index.html")
    page.goto(page.url.replace("learn/index", "rules"))
    page.get_by_role("link", name="Start the first lesson").click()
    page.get_by_role("link", name="Only fit").click()
    for board, lesson in [("practice/1", "Shared cells"), ("practice/2", "Sole reach")]:
        page.get_by_role("link", name="Practise: ").click()
        page.wait_for_url(f"**/{board}.html")
        next_link = page.get_by_role("link", name=f"Next: {lesson}")
        expect(page.locator(".onward")).to_have_count(1)
        assert next_link.is_hidden()
        Player(page, catalog[f"puzzles/{board}.html"]["rooms"]).solve_board()
        expect(next_link).to_be_in_viewport()
        next_link.click()
        expect(get_heading(page)).to_have_text(lesson)
