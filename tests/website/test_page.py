"""What holds for every part."""

import gzip
import re

import pytest

from .conftest import WEB
from .steps import player, report_on, settled

pytestmark = pytest.mark.slow

CONTROLS = "button|textbox|combobox|spinbutton|radio|checkbox|slider|application|progressbar|link"


def screens(page):
    """Goes through every screen."""
    yield
    page.click("#open-input")
    yield
    page.click("#close-input")
    page.click("#question [value=escape]")
    page.click("#repair")
    yield
    page.click("nav [value=watch]")
    player(page)
    yield
    page.click("nav [value=test]")
    yield
    report_on(page, "boj1261", "js", "console.log('x'.repeat(500))")
    yield
    page.click("nav [value=file]")
    yield
    page.click("#samples [value='level.tmx']")
    page.wait_for_selector("#opened")
    settled(page)
    page.click("#reading summary")
    yield


@pytest.mark.parametrize(("locale", "scheme"), [("en-GB", "light"), ("ko-KR", "dark")])
def test_every_screen_fits_and_names_its_controls(visit, device, locale, scheme):
    page = visit(device=device, locale=locale, color_scheme=scheme)
    assert page.get_attribute("html", "lang") == locale[:2]
    assert page.get_attribute("#theme", "aria-pressed") == str(scheme == "dark").lower()
    for _ in screens(page):
        assert page.evaluate("document.documentElement.scrollWidth") == page.viewport_size["width"]
        tree = page.locator("body").aria_snapshot()
        assert re.search(rf'- ({CONTROLS}) "', tree)
        assert re.findall(rf"- (?:{CONTROLS})(?: \[.*|:.*)?$", tree, re.M) == []
        assert not re.search(r"undefined|\{\w+\}", tree)


def test_choices_survive_a_reload_and_back_returns_to_the_last_part(visit):
    page = visit()
    for control in ["#locale", "#theme", "nav [value=test]"]:
        page.click(control)
    page.reload()
    page.wait_for_selector("#test")
    assert (page.inner_text("#run"), page.get_attribute("#theme", "aria-pressed")) == ("테스트하기", "true")
    page.go_back()
    page.wait_for_selector("#draw")


def test_the_site_is_a_small_download():
    files = [path for path in (WEB / "dist").rglob("*") if path.is_file() and "pyodide" not in path.parts]
    assert 100_000 < sum(len(gzip.compress(path.read_bytes())) for path in files) < 800_000


def test_python_is_fetched_only_when_it_is_asked_for(visit):
    page = visit("part=test")
    fetched = []
    page.context.on("request", lambda request: fetched.append(request.url))
    page.reload()
    report_on(page, "boj1261", "js", "console.log(0)")
    assert any(url.endswith(".xz") for url in fetched)
    assert not any("pyodide" in url for url in fetched)
