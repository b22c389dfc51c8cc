"""What a visitor does."""

from pathlib import Path


def answer(page, part="draw"):
    return int(page.inner_text(f"#{part}-answer .number").replace(",", ""))


def paste(page, text):
    """Draws a judge's input."""
    page.click("#open-input")
    page.fill("#input-text", text)
    page.click("#use-input")


def copied(page, problem=None):
    """The drawn grid as a judge's input."""
    page.click("#open-input")
    if problem:
        page.select_option("#input-problem", problem)
    text = page.input_value("#input-text")
    page.click("#close-input")
    return text


def player(page):
    frame = page.frame_locator("#player iframe")
    frame.locator(".stage .cell").first.wait_for()
    return frame


def start_test(page, problem, language, source):
    page.select_option("#problem", problem)
    page.select_option("#language", language)
    page.fill("#source", source)
    page.click("#run")


def report_on(page, problem, language, source):
    """The text of the report, or else of the message."""
    start_test(page, problem, language, source)
    page.wait_for_selector("#progress", state="hidden", timeout=240_000)
    return page.inner_text("#report" if page.is_visible("#report") else "#test-message")


def settled(page):
    """Waits until a file has been opened, and gives the message if there is one."""
    page.wait_for_selector("#file-progress", state="hidden", timeout=120_000)
    return page.inner_text("#file-message") if page.is_visible("#file-message") else None


def open_file(page, path):
    page.set_input_files("#file-input", path)
    return settled(page)


def downloaded(page, button):
    with page.expect_download() as download:
        page.click(button)
    return download.value.suggested_filename, Path(download.value.path()).read_bytes()
