"""The printing calls and the rest, at a usual size and at ten times that."""

import shutil
import time
from contextlib import closing
from functools import partial
from itertools import count

from tests.benchmarks.fights import build
from tests.benchmarks.measuring import call_time, heading, interleaved, ms, row, start_time, started
from tests.support import TRACKER, language
from tracker.session.start import open_session
from tracker.storage.folder import Folder

_numbers = count()


def growth(saves):
    folder = saves["tempo"].parent
    sizes = [build(folder / f"growth-{scale}.jsonl", "tempo", 10 * scale, 1000 * scale) for scale in (1, 10)]
    heading("Growth", "Work", "Usual size", "Ten times that")

    def compare(name, work, inputs):
        row(name, *map(ms, interleaved([partial(work, one) for one in inputs], 3)))

    compare("`--help`", lambda _: call_time("--help"), sizes)
    for call in ("show", "log", "report"):
        compare(f"`{call}`, 10 combatants and 1,000 steps", partial(call_time, call), sizes)
    compare(
        "`watch`, to its first frame", lambda path: start_time(TRACKER, "watch", path, marker="Round"), sizes
    )
    compare("`watch`, from a step to its repaint", _watch_delay, sizes)
    compare("`run`, 200 commands", partial(_run, folder, ()), (200, 2000))
    compare("`run --json`, 200 commands", partial(_run, folder, ("--json",)), (200, 2000))
    compare("`import`, a CSV of 100 rows", partial(_import, folder), (100, 1000))
    compare(
        "`sheet --html`, the party of that fight",
        lambda path: call_time("sheet", path, "@party", "--html"),
        sizes,
    )
    compare("`bring`, from that fight", lambda path: _script(folder, f'bring "{path}"'), sizes)
    compare("`deploy` and `auto`, a mob of 20", partial(_mob, folder), (20, 200))
    compare("`auto`, a bunched mob of 20 with bombs", partial(_bunched_mob, folder), (20, 200))
    compare("`report`, a campaign of 5 encounters", partial(_campaign_report, saves["tempo"]), (5, 50))


def _fresh(folder):
    return folder / f"fresh-{next(_numbers)}.jsonl"


def _run(folder, options, commands):
    script = "add Orc x8 hp=99999\nstart\n" + "damage o1 d6\nnext\n" * (commands // 2)
    return call_time("run", _fresh(folder), "--rules", "tempo", *options, script=script)


def _import(folder, rows):
    roster = folder / "roster.csv"
    roster.write_text("name,hp,speed\n" + "".join(f"Fighter{n}a,12,{5 + n % 9}\n" for n in range(rows)))
    return _script(folder, f'import "{roster}"')


def _script(folder, script):
    return call_time("run", _fresh(folder), "--rules", "tempo", script=script)


def _mob(folder, members):
    return _script(
        folder, f"add Ada side=party speed=20 hp=99999\nadd Imp x{members} mob\ndeploy 5\nstart\nauto"
    )


def _bunched_mob(folder, members):
    sheets = f"add Ada side=party speed=20 hp=99999 at=8\nadd Imp x{members} mob hp=99999\nplace i* 0"
    return _script(folder, f"{sheets}\nweapon i* bomb d6 ranged radius=20\nstart\nauto")


def _campaign_report(example, encounters):
    folder = example.with_name(f"campaign-{encounters}")
    folder.mkdir(exist_ok=True)
    for number in range(encounters):
        shutil.copy(example, folder / f"{number}.jsonl")
    return call_time("report", folder.name)


def _watch_delay(path):
    terminal, _ = started(TRACKER, "watch", path, marker="Round")
    with terminal, closing(open_session(Folder(path.parent), path, language())) as session:
        start = time.perf_counter()
        session.execute("next")
        assert terminal.read(10)
        return time.perf_counter() - start


SECTIONS = (growth,)
