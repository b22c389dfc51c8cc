"""Runs the commands and examples of the manual. Its Rust examples are doctests of the `gridway` crate."""

import doctest
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
PAGES = [ROOT / name for name in ("README.md", "README.ko.md", "CHANGELOG.md", "CONTRIBUTING.md")]
PAGES += sorted((ROOT / "docs").glob("*.md"))
# The first runs this suite. The others take minutes, and install peers or emulators, or need a release build.
NOT_RUN = (
    "scripts/test",
    "scripts/race-peers",
    "scripts/test-other-systems",
    "scripts/count-instructions",
    "scripts/order-functions",
)
# scripts/test has run the first already, and the tests of the site run the second, which never ends.
RUN_ELSEWHERE = {"scripts/build-web", "python3 -m http.server --directory web/dist"}
# A command that two pages show is run once.
DONE = set(RUN_ELSEWHERE)


def blocks(page, *languages):
    found = re.findall(r"^```(\w*)\n(.*?)^```$", page.read_text(encoding="utf-8"), re.M | re.S)
    return [(language, text) for language, text in found if not languages or language in languages]


def pages_with(*languages):
    pages = [page for page in PAGES if blocks(page, *languages)]
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.name)


def check_console(text, folder, env):
    for command, expected in re.findall(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", text, re.M):
        done = subprocess.run(
            ["bash", "-c", command],
            cwd=folder,
            env=env,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            timeout=1800,
            check=False,
        )
        actual = re.sub(r" +$", "", done.stdout.decode(), flags=re.M).strip("\n")
        pattern = ".*".join(map(re.escape, expected.strip("\n").split("...")))
        assert re.fullmatch(pattern, actual, re.S), f"$ {command}\n{actual}\n-- and not --\n{expected}"


@pages_with("console", "pycon")
def test_examples_print_what_the_page_shows(page, tmp_path, gridway_path, monkeypatch):
    for folder in ("samples", "examples"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    monkeypatch.chdir(tmp_path)
    env = os.environ | {"PATH": f"{gridway_path.parent}{os.pathsep}{os.environ['PATH']}"}
    names = {}
    for language, text in blocks(page, "console", "pycon"):
        if language == "console":
            check_console(text, tmp_path, env)
            continue
        example = doctest.DocTestParser().get_doctest(text, names, page.name, str(page), 0)
        runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE)
        assert runner.run(example, clear_globs=False).failed == 0
        names = example.globs


@pytest.mark.slow
@pages_with("sh")
def test_commands_for_a_checkout_succeed(page, tmp_path):
    """Installs go to a folder and an environment of their own. `# prints X` is checked."""
    # Its path never changes, since a new path to Python makes Cargo build the package again.
    environment = ROOT / "target" / "manual-environment"
    subprocess.run([sys.executable, "-m", "venv", "--clear", environment], check=True)
    env = os.environ | {
        "PATH": f"{environment / 'bin'}{os.pathsep}{os.environ['PATH']}",
        "VIRTUAL_ENV": str(environment),
        "CARGO_INSTALL_ROOT": str(environment / "cargo"),
        "OUT": str(tmp_path),
        **dict(re.findall(r"^(\w+)=(.*)", (ROOT / "scripts" / "unoptimised-builds").read_text(), re.M)),
        "CARGO_TARGET_DIR": str(ROOT / "target" / "manual"),
    }
    for command in (line for _, text in blocks(page, "sh") for line in text.splitlines()):
        command = command.strip()
        if command and command.split()[0] not in NOT_RUN and command.split("#")[0].strip() not in DONE:
            DONE.add(command.split("#")[0].strip())
            done = subprocess.run(
                ["bash", "-c", command], cwd=ROOT, env=env, capture_output=True, text=True, check=False
            )
            assert done.returncode == 0, f"{command}\n{done.stdout}\n{done.stderr}"
            if printed := re.search(r"# prints (\S+)", command):
                assert done.stdout == printed[1] + "\n"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_block_is_of_a_known_kind_and_every_link_leads_somewhere(page):
    run_by_cargo = page.name in ("README.md", "rust.md", "architecture.md")
    assert {language for language, _ in blocks(page)} <= {
        "console",
        "pycon",
        "sh",
        "text",
        *["rust"] * run_by_cargo,
    }
    for target, anchor in re.findall(
        r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)", page.read_text(encoding="utf-8")
    ):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", linked.read_text(encoding="utf-8"), re.M)
            assert anchor in [
                re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings
            ]
