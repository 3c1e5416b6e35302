"""The player on small screens, and in iframes."""

import pytest
from playwright.sync_api import expect

from player import BLOCK_STORAGE, Player
from support import build_site, read_catalog, write_file

SCREENS = [(390, 664), (360, 640), (664, 390), (640, 360), (640, 400)]  # the last is 200% zoom
LIST_CLIPPED_ELEMENTS = """() => [...document.querySelectorAll(
    '.ruled, .message, .tool, .credit'
)].filter((part) => {
    const box = part.getBoundingClientRect()
    return box.top < 0 || box.left < 0 || box.bottom > innerHeight || box.right > innerWidth
}).map((part) => part.className)"""
LONG_HINT = " ".join(["Something must cover the cell at row 10, column 12."] * 4)


def create_viewport(width, height):
    return {"viewport": {"width": width, "height": height}}


@pytest.mark.parametrize("name", ["index.html", "puzzles/14x14-easy/1.html"])
def test_board_message_and_tools_fit_viewport(open_page, name):
    page = open_page(name)
    assert page.locator(".ruled, .message, .tool").filter(visible=True).count() >= 6
    for screen in SCREENS:
        page.set_viewport_size(create_viewport(*screen)["viewport"])
        assert page.evaluate(LIST_CLIPPED_ELEMENTS) == [], screen
    page.get_by_role("status").evaluate("(p, text) => (p.textContent = text)", LONG_HINT)
    page.locator(".message").evaluate("(message) => (message.dataset.tone = 'hint')")
    for screen in SCREENS:
        page.set_viewport_size(create_viewport(*screen)["viewport"])
        assert page.evaluate(LIST_CLIPPED_ELEMENTS) == [], screen


def test_expert_hints_fit_phone_viewport(open_player):
    player = open_player("puzzles/10x10-expert/1.html", **create_viewport(360, 640))
    errors = player.page.evaluate(f"""() => Array.from({{length: 200}}, () => {{
        document.querySelector('[data-do=hint]').click()
        return ({LIST_CLIPPED_ELEMENTS})()
    }}).flat()""")
    assert (errors, player.is_won) == ([], True)


def test_browser_zoom_does_not_shrink_board(open_player):
    player = open_player("puzzles/10x10-easy/1.html", **create_viewport(1280, 800))
    before = player.get_cell((1, 1)).bounding_box()["width"]
    player.page.set_viewport_size({"width": 640, "height": 400})
    assert 2 * player.get_cell((1, 1)).bounding_box()["width"] >= before


def test_phone_has_24px_cells_margin_and_menu(open_player):
    player = open_player("puzzles/12x12-easy/1.html", **create_viewport(360, 640))
    box = player.get_cell((1, 1)).bounding_box()
    assert box["width"] >= 24
    assert box["x"] >= 16
    link = player.page.get_by_role("link", name="Puzzles", exact=True)
    assert link.is_hidden()
    player.page.get_by_text("Menu").click()
    assert link.is_visible()


def test_zoomed_board_pans_with_two_fingers_and_draws_with_one(open_player):
    player = open_player(
        "puzzles/20x20-easy/1.html", has_touch=True, is_mobile=True, **create_viewport(360, 640)
    )
    send_touch = player.send_touch
    player.press_buttons("Zoom")
    assert player.get_cell((1, 1)).bounding_box()["width"] >= 24
    for _ in range(3):
        send_touch("Start", {"x": 280, "y": 380}, {"x": 330, "y": 380})
        send_touch("Move", {"x": 60, "y": 160}, {"x": 110, "y": 160})
        send_touch("End")
    assert (player.edit_count, player.pressed_count) == (0, 0)
    first, last = next(pair for pair in player.corners if min(pair[0]) > 12)
    send_touch("Start", player.get_centre(first))
    send_touch("Move", player.get_centre(last))
    send_touch("End")
    assert len(player.ledger) == 1
    assert player.page.evaluate("document.documentElement.scrollWidth") == 360


def test_pinch_scales_board_around_fingers(open_player):
    player = open_player(
        "puzzles/20x20-easy/1.html", has_touch=True, is_mobile=True, **create_viewport(360, 640)
    )
    centre = player.get_centre((12, 12))
    fitted_width = player.get_cell((1, 1)).bounding_box()["width"]

    def simulate_pinch(*offsets):
        for index, offset in enumerate(offsets):
            points = [centre | {"x": centre["x"] + sign * offset} for sign in (-1, 1)]
            player.send_touch("Move" if index else "Start", *points)
        player.send_touch("End")
        return player.get_cell((1, 1)).bounding_box()["width"]

    assert simulate_pinch(30, 60, 90) == pytest.approx(3 * fitted_width, abs=1)
    assert player.get_centre((12, 12)) == pytest.approx(centre, abs=2)
    assert player.get_button("Zoom").get_attribute("aria-pressed") == "true"
    assert simulate_pinch(90, 50, 20) == fitted_width
    assert (player.edit_count, player.page.evaluate("visualViewport.scale")) == (0, 1)


def test_zoom_opens_at_last_edit_scrolls_at_edge_and_ends_at_win(open_player):
    player = open_player("puzzles/20x20-easy/1.html", **create_viewport(360, 640))
    page = player.page
    first, last = player.corners[-1]
    player.drag_cells(first, last)
    player.press_buttons("Zoom")
    expect(player.get_cell(first)).to_be_in_viewport()
    expect(player.get_cell((1, 1))).not_to_be_in_viewport()
    stage = page.locator(".stage")
    box = stage.bounding_box()
    page.mouse.move(180, box["y"] + 100)
    page.mouse.down()
    page.mouse.move(box["x"] + 20, box["y"] + 20)
    expect(player.get_cell((1, 1))).to_be_in_viewport(timeout=15_000)
    page.keyboard.press("Escape")
    page.mouse.up()
    page.locator("[data-do=hint]").evaluate("(b) => { for (let i = 0; i < 300; i++) b.click() }")
    assert player.is_won
    assert stage.evaluate("(s) => s.scrollWidth - s.clientWidth") < 5
    expect(player.get_cell((20, 20))).to_be_in_viewport()


def test_phone_folds_rare_buttons_and_offers_attempt_after_retry(open_player):
    player = open_player("puzzles/10x10-easy/1.html", **create_viewport(360, 640))
    buttons = player.page.locator(".buttons").locator("button, a").filter(visible=True)
    assert buttons.all_inner_texts() == ["Hint", "Undo last edit", "Pencil", "Remove a room"]
    player.drag_cells(*player.corners[0])
    player.page.get_by_text("More actions").click()
    player.press_buttons("Retry this board")
    player.page.evaluate("scrollTo(0, 0)")
    expect(player.get_button("Bring back my attempt")).to_be_in_viewport(ratio=1)
    player.press_buttons("Bring back my attempt")
    assert player.edit_count == 1


def test_size_label_stays_within_viewport(open_player):
    player = open_player("puzzles/14x14-easy/1.html", **create_viewport(360, 640))
    for coordinates in [(1, 1), (1, 14), (14, 14)]:
        player.click_cells(coordinates)
        left, right = player.page.locator(".draft").evaluate("""(draft) => {
            const label = getComputedStyle(draft, '::after')
            const width = parseFloat(label.width) + 2 * parseFloat(label.paddingLeft)
            const shift = width * parseFloat(label.translate) / 100
            const left = draft.getBoundingClientRect().left + parseFloat(label.left) + shift
            return [left, left + width]
        }""")
        assert 8 < left < right < 352
        player.page.keyboard.press("Escape")


def test_embed_fits_frame(open_page):
    page = open_page("puzzles/14x14-easy/1.html?embed")
    link = page.get_by_role("link")
    assert link.all_text_contents() == ["Shikaku Press · 14×14 Easy, no. 1"]
    assert link.evaluate("(link) => [link.href, link.target]") == [page.url[:-6], "_blank"]
    for frame in [(320, 320), (320, 240), (320, 700), (480, 660), (600, 400), (1200, 900)]:
        page.set_viewport_size(create_viewport(*frame)["viewport"])
        assert page.evaluate(LIST_CLIPPED_ELEMENTS) == [], frame
        assert page.evaluate("document.documentElement.scrollHeight") <= frame[1], frame
        assert page.locator(".board").bounding_box()["width"] >= 0.5 * min(frame), frame


def test_embed_snippet_plays_without_storage(open_player, open_page, server_url):
    player = open_player()
    snippet = player.page.locator(".snippet").text_content()
    assert 'title="Shikaku: Four rooms"' in snippet
    snippet = snippet.replace("https://example.org/sample/", server_url)
    blog = open_page("404.html", root=server_url, script=BLOCK_STORAGE)
    markup = f'<link rel="icon" href="data:,">{snippet}'
    blog.route("**/blog", lambda route: route.fulfill(body=markup, content_type="text/html"))
    blog.goto(server_url + "blog")
    framed = Player(blog, container=blog.frame_locator("iframe"))
    framed.corners = player.corners
    framed.solve_board()
    assert framed.is_won
    assert framed.root.locator(".unsaved:not([hidden])").count() == 1


def test_players_on_one_page_are_independent(site_directory, open_page):
    write_file(
        site_directory / "content/pages/two.md", "# Two\n\n[[play easy/1]]\n\n[[play easy/2]]\n"
    )
    build_site(site_directory)
    page = open_page(
        "two.html", root=(site_directory / "output").as_uri() + "/", **create_viewport(800, 1600)
    )
    first, second = (
        Player(page, read_catalog(site_directory)[f"puzzles/easy/{number}.html"]["rooms"], group)
        for number, group in enumerate(page.locator(".player").all(), 1)
    )
    second.drag_cells(*second.corners[0])
    first.solve_board()
    page.keyboard.press("Control+z")
    assert (first.edit_count, second.edit_count) == (len(first.corners) - 1, 1)
