"""Draw."""

import itertools

import pytest

from .steps import answer, copied, paste

pytestmark = pytest.mark.slow


def drag(page, device, cols, *cells):
    """A stroke of the mouse or of a finger, through the centres of some cells."""
    page.locator("#board").scroll_into_view_if_needed()
    box = page.locator("#board").bounding_box()
    side = box["width"] / cols
    points = [{"x": box["x"] + (col + 0.5) * side, "y": box["y"] + (row + 0.5) * side} for row, col in cells]
    if device == "phone":
        touch = page.context.new_cdp_session(page)
        for kind, point in zip(
            itertools.chain(["touchStart"], itertools.repeat("touchMove")), points, strict=False
        ):
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        return
    page.mouse.move(**points[0])
    page.mouse.down()
    for point in points[1:]:
        page.mouse.move(**point)
    page.mouse.up()


def test_the_first_screen_shows_a_solved_example(visit, device, run):
    page = visit(device=device)
    for shown in ["#tagline", "#draw-answer", "#board"]:
        box = page.locator(shown).bounding_box()
        assert box["y"] + box["height"] <= page.viewport_size["height"], shown
    assert answer(page) == int(run("solve", "1261", stdin=copied(page)).stdout) > 0


def test_walls_are_painted_and_the_ends_dragged(visit, device):
    page = visit(device=device)
    paste(page, "5 3\n00000\n00000\n00000")
    drag(page, device, 5, (0, 2), (2, 2))
    assert (copied(page), answer(page)) == ("5 3\n00100\n00100\n00100\n", 1)
    drag(page, device, 5, (0, 0), (0, 2), (0, 3))
    assert (copied(page, "boj14497"), answer(page)) == ("3 5\n1 4 3 5\n001*0\n00100\n0010#\n", 0)
    drag(page, device, 5, (1, 2))
    assert copied(page, "boj1261") == "5 3\n00100\n00000\n00100\n"
    for button, expected in [("#undo", 0), ("#undo", 1), ("#undo", 0), ("#redo", 1)]:
        page.click(button)
        assert answer(page) == expected


def test_arrows_follow_a_stroke_and_a_repair_frees_them(visit, device):
    page = visit(device=device)
    paste(page, "3 3\nUUU\nUUU\nUUU")
    drag(page, device, 3, (0, 0), (0, 1), (1, 1), (1, 0), (0, 0))
    assert (copied(page), answer(page)) == ("3 3\nRDU\nULU\nUUU\n", 3)
    drag(page, device, 3, (2, 2))
    assert copied(page) == "3 3\nRDU\nULU\nUUR\n"
    page.click("#repair")
    assert (answer(page), page.inner_text("#draw-answer .meaning")) == (1, "Fewest arrows to turn")
    page.click("#keep-repair")
    assert answer(page) == 9


def test_the_keyboard_draws_and_says_where_it_is(visit):
    page = visit()
    paste(page, "3 3\n000\n000\n000")
    page.focus("#board")
    for key in ["ArrowRight", "Space", "Shift+ArrowDown", "Shift+ArrowDown"]:
        page.keyboard.press(key)
    assert answer(page) == 1
    assert page.text_content("#cursor").startswith("Row 2, column 1: ")
    for key in ["ArrowLeft", "g"]:
        page.keyboard.press(key)
    assert (answer(page), page.text_content("#cursor")) == (0, "Row 2, column 0: goal, open")
    page.keyboard.press("Control+z")
    assert answer(page) == 1


def test_a_link_holds_the_grid(visit):
    page = visit()
    page.get_by_label("Escape").check()
    page.click("#fills [value=noise]")
    page.click("#share")
    link = page.evaluate("navigator.clipboard.readText()")
    assert copied(visit(link.split("#")[1])) == copied(page)
    page.wait_for_url(link)
    damaged = visit(link.split("#")[1][:-4])
    assert "damaged" in damaged.inner_text("#draw-message")


@pytest.mark.parametrize(("question", "problem"), [("Breach", "1261"), ("Escape", "17090")])
def test_every_fill_and_size_has_the_commands_answer(visit, run, question, problem):
    page = visit()
    page.get_by_label(question).check()
    for (rows, cols), fill in itertools.product(
        [(1, 1), (200, 131)], ["maze", "caves", "snake", "noise", "blank"]
    ):
        for field, side in [("#rows", rows), ("#cols", cols)]:
            page.fill(field, str(side))
            page.press(field, "Tab")
        page.click(f"#fills [value={fill}]")
        text = copied(page)
        assert len(text.split()) == 2 + rows
        assert answer(page) == int(run("solve", problem, stdin=text).stdout)
    page.fill("#rows", "501")
    page.press("#rows", "Tab")
    assert ("from 1 to 500" in page.inner_text("#draw-message"), page.input_value("#rows")) == (True, "200")


def test_a_bad_input_stays_in_its_box_with_the_place_of_its_fault(visit):
    page = visit()
    paste(page, "2 2\n00\n0<b>")
    assert page.inner_text("#input-message").lower().startswith("line 3, column 2")
    assert "0<b>" in page.inner_text("#input-message")
    assert page.input_value("#input-text") == "2 2\n00\n0<b>"


def test_pasting_anywhere_draws_the_input(visit):
    page = visit()
    page.evaluate("navigator.clipboard.writeText('[[0,1,1],[1,1,0],[1,1,0]]')")
    page.keyboard.press("Control+v")
    assert (answer(page), page.inner_text("#draw-message")) == (2, "Read as an input of LeetCode 2290.")


@pytest.mark.parametrize(
    ("text", "drawn", "note"),
    [
        ("0,1,1\r\n0,0,1\r\n", "3 2\n011\n001\n", ""),
        ("My maze\n.##\n..#", "3 2\n011\n001\n", "skipped as a title"),
        ("r d l\nu u r", "2 3\nRDL\nUUR\n", ""),
        ("→↓←\n↑↑→", "2 3\nRDL\nUUR\n", ""),
    ],
)
def test_a_plain_grid_is_read_as_the_command_reads_it(visit, text, drawn, note):
    page = visit()
    paste(page, text)
    message = page.inner_text("#draw-message")
    assert (copied(page), "plain grid" in message, note in message) == (drawn, True, True)


def test_a_plain_grid_keeps_its_ends_and_loses_no_cell(visit):
    page = visit()
    paste(page, ".#S\nG#.")
    assert copied(page, "boj14497") == "2 3\n1 3 2 1\n01*\n#10\n"
    paste(page, "→↓\n↗←")
    assert "(1, 0) cannot be drawn" in page.inner_text("#input-message")
