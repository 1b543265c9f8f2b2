"""The home screen over many saves."""

from functools import partial

from tests.benchmarks.app import FLOOR
from tests.benchmarks.measuring import heading, interleaved, ms, row, start_time, times
from tests.support import TRACKER, language
from tracker.storage.manage import duplicate


def fill(folder, example, count):
    folder.mkdir(parents=True)
    first = folder / example.name
    first.write_bytes(example.read_bytes())
    # A duplicate has an id of its own, and the same bytes under many names cost as much to read.
    data = duplicate(first, language()).read_bytes()
    for number in range(count - 2):
        (folder / f"fight-{number}.jsonl").write_bytes(data)


def home(saves):
    scratch = saves["tempo"].parent / ".home"
    fill(scratch / "loose", saves["tempo"], 500)
    for number in range(20):
        fill(scratch / "campaigns" / f"Campaign_{number}", saves["tempo"], 50)
    cases = {"No saves": "empty", "500 loose saves": "loose", "20 campaigns of 50 encounters": "campaigns"}
    starts = (
        partial(start_time, TRACKER, "--saves", scratch / name, marker="New encounter")
        for name in cases.values()
    )
    floor, *ours = interleaved([partial(start_time, *FLOOR), *starts], 7)
    heading("The home screen's first frame", "Saves", "Time", "Against the floor")
    for name, took in zip(cases, ours, strict=True):
        row(name, ms(took), times(took, floor))


SECTIONS = (home,)
