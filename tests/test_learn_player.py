"""The page that `gridway explain` writes, in a real browser."""

import re

import pytest

pytestmark = pytest.mark.slow


@pytest.fixture
def open_page(gridway, browser, tmp_path):
    """Opens an explanation, on a clock that the test moves. No page may fail, or ask for anything else."""
    trouble, path = [], tmp_path / "steps.html"

    def open_page(*arguments, stdin=None, **device):
        assert gridway("explain", *arguments, "--output", path, stdin=stdin).returncode == 0
        page = browser.new_page(offline=True, **device)
        page.on("pageerror", trouble.append)
        page.on("console", trouble.append)
        page.on(
            "request", lambda request: request.url.startswith(path.as_uri()) or trouble.append(request.url)
        )
        page.clock.install(time=0)
        page.goto(path.as_uri())
        page.clock.pause_at(3600)
        return page

    yield open_page
    for context in browser.contexts:
        context.close()
    assert trouble == []


def step(page):
    return int(re.search(r"\d+", page.inner_text(".position"))[0])


def test_the_buttons_slider_and_speed_work(open_page):
    page = open_page("simulate")
    for name, expected in [("Next", 1), ("Next", 2), ("Back", 1), ("Play", 2)]:
        page.get_by_role("button", name=name).click()
        assert step(page) == expected
    page.clock.run_for(3300)
    assert step(page) == 4
    page.get_by_label("Speed").select_option("4")
    page.clock.run_for(3300)
    assert step(page) == 12
    page.get_by_role("button", name="Pause").click()
    page.clock.run_for(3300)
    assert step(page) == 12
    page.get_by_role("slider").fill("70")
    assert step(page) == 70
    page.get_by_role("button", name="Play").click()
    page.clock.run_for(60_000)
    assert (page.inner_text(".position"), page.inner_text("#play")) == ("Step 78 of 78", "Play")


def test_the_keyboard_works_wherever_the_focus_is(open_page):
    page = open_page("simulate")
    for control in ["#play", "#slider", "#speed"]:
        page.focus(control)
        for key, expected in [("End", 78), ("ArrowRight", 78), ("ArrowLeft", 77), ("Home", 0), ("Space", 1)]:
            page.keyboard.press(key)
            assert step(page) == expected
        assert page.inner_text("#play") == "Pause"
        page.keyboard.press("Space")
        assert page.inner_text("#play") == "Play"
    page.keyboard.press("+")
    assert page.input_value("#speed") == "2"


def test_space_works_the_focused_button(open_page):
    page = open_page("simulate")
    for control, expected in [("#forward", 1), ("#forward", 2), ("#back", 1)]:
        page.focus(control)
        page.keyboard.press("Space")
        assert (step(page), page.inner_text("#play")) == (expected, "Play")


def test_a_step_has_a_link_that_survives_a_reload(open_page):
    page = open_page("dfs")
    page.get_by_role("slider").fill("7")
    assert page.url.endswith("#step=7")
    assert page.get_by_role("link").evaluate("link => link.href") == page.url
    page.reload()
    assert step(page) == 7
    for fragment, expected in [("#step=3", 3), ("#step=9999", 28), ("#step=<b>", 0)]:
        page.goto(page.url.split("#")[0] + fragment)
        page.wait_for_selector(f'.position[href$="#step={expected}"]')
        assert step(page) == expected


def test_the_page_shows_what_the_text_does_in_either_direction(gridway, open_page):
    page, frames = open_page("union-find"), gridway("explain", "union-find").stdout.split("\n\n")[1:]
    for number in [*range(len(frames)), *reversed(range(len(frames)))]:
        page.get_by_role("slider").fill(str(number))
        shown = page.locator(".stage .cell").evaluate_all(
            "all => all.map(c => c.textContent + c.dataset.sign)"
        )
        rows = re.findall(r"^ \d (.*)", frames[number], re.MULTILINE)
        assert "".join(shown).replace(" ", "") == re.sub(r"[][<> ]", "", "".join(rows))
        assert page.inner_text(".sentence") in frames[number].replace("\n", " ")


def test_the_code_and_the_deque_follow_the_steps(open_page):
    page = open_page("deque")
    for number, line in [(2, "q.popleft()"), (3, "q.append(to)"), (4, "q.appendleft(to)")]:
        page.get_by_role("slider").fill(str(number))
        assert page.inner_text(".code [aria-current]").endswith(line)
    assert page.inner_text(".list").split("\n") == ["front", "(1, 0) d0", "(0, 1) d1", "back"]
    assert page.locator(".stage .badge").all_inner_texts() == ["S", "G"]
    assert page.locator(".axis").all_inner_texts() == [*"01234", *"012"]


@pytest.mark.parametrize("trap", ["unguarded", "shared-visited", "plain-queue"])
def test_a_trap_pauses_at_its_mistake_and_ends_beside_the_right_answer(open_page, trap):
    page = open_page(trap)
    page.click("#play")
    page.clock.run_for(600_000)
    mistake = step(page)
    assert page.inner_text(".sentence").startswith("Here is the mistake")
    assert page.locator(".stage .mistake.focus").count() == 1
    page.click("#play")
    page.clock.run_for(600_000)
    wrong, right = (figure.bounding_box() for figure in page.locator("figure").all())
    assert (wrong["y"], wrong["x"] < right["x"]) == (right["y"], True)
    assert page.locator("figcaption").last.inner_text().startswith("Right: ")
    page.click("#mistake")
    assert step(page) == mistake


def large(gridway, problem):
    return gridway("generate", problem, "--rows", "24", "--cols", "24").stdout


def is_in_plain_view(locator):
    return locator.evaluate(
        """it => {
            const { left, right, top, bottom } = it.getBoundingClientRect();
            const corners = [left + 3, right - 3].flatMap(x => [top + 3, bottom - 3].map(y => [x, y]));
            return corners.every(([x, y]) => it.contains(document.elementFromPoint(x, y)));
        }"""
    )


@pytest.mark.parametrize("locale", ["en", "ko"])
@pytest.mark.parametrize(("width", "height"), [(320, 568), (844, 340), (568, 320), (700, 700), (1280, 720)])
def test_the_controls_hide_neither_the_current_cell_nor_the_sentence(
    gridway, open_page, locale, width, height
):
    for problem, lesson, steps in [("1261", "deque", [1, 600, -2]), ("17090", "union-find", [1, 700, -2])]:
        arguments = [problem, "-", "--algorithm", lesson, "--locale", locale]
        page = open_page(
            *arguments, stdin=large(gridway, problem), viewport={"width": width, "height": height}
        )
        assert page.get_attribute("html", "lang") == locale
        for number in steps:
            page.get_by_role("slider").fill(str(number % (int(page.get_attribute("#slider", "max")) + 1)))
            sets = page.locator(".lists li").all() if lesson == "union-find" else []
            for shown in [page.locator(".stage .focus"), page.locator(".sentence"), *sets]:
                assert is_in_plain_view(shown), (lesson, number, shown)
        assert page.evaluate(
            "[document.documentElement.scrollWidth, document.documentElement.scrollHeight]"
        ) == [width, height]
        for control in ["#back", "#play", "#forward", "#speed"]:
            box = page.locator(control).bounding_box()
            assert min(box["width"], box["height"]) >= 44
            assert is_in_plain_view(page.locator(control))


def test_the_grid_grows_with_the_window(gridway, open_page):
    page = open_page("1261", "-", stdin=large(gridway, "1261"))
    sides = []
    for width, height in [(844, 340), (1280, 720), (2560, 1440)]:
        page.set_viewport_size({"width": width, "height": height})
        sides.append(page.locator(".stage .cell").first.bounding_box()["width"])
    assert 11 < sides[0] < sides[1] / 1.8 < sides[2] / 1.8**2


def luminance(colour):
    red, green, blue = ((int(part) / 255) ** 2.2 for part in re.findall(r"\d+", colour))
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(*colours):
    darker, lighter = sorted(map(luminance, colours))
    return (lighter + 0.05) / (darker + 0.05)


def colours_of(page, selector):
    """The background and the ink of each element."""
    return page.locator(selector).evaluate_all(
        "all => all.map(it => getComputedStyle(it)).map(s => [s.backgroundColor, s.color])"
    )


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_text_and_states_stand_out_in_both_colour_schemes(gridway, open_page, scheme):
    for arguments, problem, number in [
        (["dfs"], "17090", 900),
        (["union-find"], "17090", 900),
        (["1261"], "1261", 600),
    ]:
        page = open_page(*arguments, "-", stdin=large(gridway, problem), color_scheme=scheme)
        page.get_by_role("slider").fill(str(number))
        pairs = colours_of(page, "html, .cell, .badge, .lists li, button")
        assert (luminance(pairs[0][0]) < 0.1) == (scheme == "dark")
        assert min(contrast(*pair) for pair in pairs) >= 4.5

    waiting, visited, unseen, broken = (
        colours_of(page, f'.key .cell[data-sign="{sign}"]')[0][0] for sign in "?- %"
    )
    assert contrast(waiting, visited) >= 3
    assert (
        min(
            contrast(waiting, unseen),
            contrast(visited, unseen),
            contrast(broken, visited),
            contrast(broken, waiting),
        )
        >= 1.5
    )
    ring = page.locator(".stage .focus").evaluate("it => getComputedStyle(it).outlineColor")
    assert contrast(ring, pairs[0][0]) >= 3


def test_each_set_has_its_own_colour(gridway, open_page):
    page = open_page("union-find", "-", stdin=large(gridway, "17090"))
    page.get_by_role("slider").fill("1000")
    cells = page.locator(".stage .number").evaluate_all(
        "all => all.map(it => [it.textContent, getComputedStyle(it.parentNode).backgroundColor])"
    )
    names, colours = (set(column) for column in zip(*cells, strict=True))
    assert len(names) == len(colours) == len({tuple(cell) for cell in cells}) > 30
