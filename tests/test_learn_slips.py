"""Everyday slips, each made in a right program: `gridway stress` names most of them, and none wrongly."""

import pytest

from programs import rarer_slips
from programs.slips import RIGHT, SLIPS

# No hint: a search that never enters the last row prints the same as one that never leaves the start.
UNNAMED = {"bounds from 0 on a grid from 1"}


def test_each_slip_changes_its_program():
    assert len({slip.name for slip in SLIPS}) == len(SLIPS) >= 40
    for slip in SLIPS:
        assert slip.source() != (RIGHT / slip.base).read_text(encoding="utf-8"), slip.name


def test_four_in_five_are_named():
    assert sum(slip.hint is not None and slip.name not in UNNAMED for slip in SLIPS) >= 0.8 * len(SLIPS)


@pytest.mark.slow
@pytest.mark.parametrize("slip", SLIPS + rarer_slips.SLIPS, ids=lambda slip: slip.name)
def test_a_slip_gets_its_hint_or_else_says_what_was_seen(stress_source, tmp_path, slip):
    path = tmp_path / slip.base
    path.write_text(slip.source(), encoding="utf-8")
    # A timeout takes the whole limit each time.
    limit = ["--time-limit", "1"] if slip.hint in ("unguarded", "afresh") else []
    report = stress_source(slip.base.split("_")[0], path, "--cases", "30", "--shrink-time", "1", *limit)
    assert report["verdict"] != "AC"
    if slip.hint is None or slip.name in UNNAMED:
        assert (report["mistakes"], bool(report["observations"])) == ([], True)
    else:
        assert report["mistakes"] == [slip.hint]
