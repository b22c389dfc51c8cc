"""The built site, served from a folder below the root and opened in Chromium."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

WEB = Path(__file__).resolve().parents[2] / "web"
DEVICES = {
    "desktop": {"viewport": {"width": 1280, "height": 800}},
    "phone": {
        "viewport": {"width": 320, "height": 568},
        "device_scale_factor": 2,
        "has_touch": True,
        "is_mobile": True,
    },
}


@pytest.fixture(scope="module")
def address():
    if not (WEB / "dist" / "index.html").exists():
        pytest.skip("the site is not built: scripts/build-web says why")
    # The README's command, on any free port.
    command = [sys.executable, "-u", "-m", "http.server", "--bind", "127.0.0.1", "--directory", WEB, "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        port = re.search(r"port (\d+)", server.stdout.readline())[1]
        yield f"http://127.0.0.1:{port}/dist/"
        server.terminate()


@pytest.fixture(scope="module")
def visit(browser, address):
    """Opens the site. No page may fail, write to the console, or ask anything of another host."""
    trouble = []

    def check(request):
        if not request.url.removeprefix("blob:").startswith(
            (address, address.removesuffix("dist/"), "data:")
        ):
            trouble.append(request.url)

    def visit(fragment="", device="desktop", **options):
        context = browser.new_context(
            permissions=["clipboard-read", "clipboard-write"], **DEVICES[device], **options
        )
        context.on("request", check)
        context.on("console", lambda message: trouble.append(message.text))
        context.on("weberror", lambda error: trouble.append(error.error))
        page = context.new_page()
        page.goto(f"{address}#{fragment}")
        page.wait_for_selector("main:not([hidden])")
        return page

    visit.trouble = trouble
    return visit


@pytest.fixture(autouse=True)
def no_trouble(visit, browser):
    before = list(browser.contexts)
    yield
    for context in browser.contexts:
        if context not in before:
            context.close()
    trouble, visit.trouble[:] = visit.trouble[:], []
    assert trouble == []


@pytest.fixture(params=DEVICES)
def device(request):
    return request.param
