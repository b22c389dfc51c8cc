"""Watch."""

import pytest

from .steps import copied, downloaded, paste, player

pytestmark = pytest.mark.slow


def test_the_player_is_the_page_that_explain_writes(visit, run, tmp_path):
    page = visit()
    run("explain", "deque", "-", "--output", tmp_path / "steps.html", stdin=copied(page))
    page.click("#to-watch")
    player(page)
    assert downloaded(page, "#save-player") == ("deque.html", (tmp_path / "steps.html").read_bytes())


def test_two_algorithms_step_together_and_a_link_keeps_them(visit, device, run):
    page, grid = visit(device=device), "3 4\nRRRD\nDLLL\nRRRR\n"
    paste(page, grid)
    page.click("#to-watch")
    page.select_option("#lesson", "simulate")
    page.select_option("#other-lesson", "dfs")
    page.wait_for_url("**/*lessons=simulate.dfs*")
    frame = player(visit(page.url.split("#")[1], device))
    slow, quick = (
        run("explain", name, "-", stdin=grid).stdout.count("\nStep ") - 1 for name in ["simulate", "dfs"]
    )
    frame.get_by_role("button", name="Next").click()
    assert frame.locator(".position").all_inner_texts() == [f"Step 1 of {slow}", f"Step 1 of {quick}"]
    frame.get_by_role("slider").fill(str(quick + 5))
    assert frame.locator(".position").all_inner_texts() == [
        f"Step {quick + 5} of {slow}",
        f"Step {quick} of {quick}",
    ]


@pytest.mark.parametrize(("question", "count"), [("Breach", 3), ("Escape", 7)])
def test_every_lesson_plays_on_the_examples(visit, question, count):
    page = visit("part=watch")
    page.get_by_label(question).check()
    names = page.locator("#lesson option").evaluate_all("all => all.map(it => it.value)")
    assert len(names) == count
    for name in names:
        page.select_option("#lesson", name)
        assert player(page).locator(".position").inner_text().startswith("Step 0 of ")


def test_a_large_grid_can_be_cut_down(visit, run):
    page = visit()
    paste(page, run("generate", "1261", "--rows", 30, "--cols", 20).stdout)
    page.click("#to-watch")
    page.get_by_role("button", name="Cut the grid down to 24 × 20").click()
    assert player(page).locator(".stage .cell").count() == 24 * 20


def test_the_player_follows_the_theme_and_the_language_and_keeps_its_step(visit):
    page = visit("part=watch")
    player(page).get_by_role("slider").fill("9")
    page.click("#theme")
    page.click("#locale")
    assert player(page).get_by_role("button", name="재생").is_visible()
    assert player(page).get_by_role("slider").input_value() == "9"
    assert (
        player(page).locator("html").evaluate("it => getComputedStyle(it).backgroundColor")
        == "rgb(14, 17, 22)"
    )
