"""The calls that print what they find in an encounter, and leave its file as it is."""

from collections.abc import Iterator
from pathlib import Path

from rules.core.model.combatant import SIDES
from rules.core.model.state import State
from rules.core.protocol.system import system_of, views_of
from rules.core.protocol.views import Gauge
from rules.core.syntax.usage import usage
from rules.registry import SYSTEM_IDS, load_system
from rules.text import Text, captioned, dotted, listing, msg, spaced, word_for
from tracker.campaign.campaign import read_campaign
from tracker.campaign.report import campaign_report
from tracker.console.output import Output
from tracker.history.moves import require_step
from tracker.history.tree import History
from tracker.language.book_writer import book_text_of
from tracker.language.grammar import by_topic
from tracker.present.contract import state_json
from tracker.present.narration import tell
from tracker.present.summaries import badges_of, in_order, moment
from tracker.present.terms import hit_points
from tracker.report import report
from tracker.storage.folder import Folder
from tracker.storage.lines import to_json
from tracker.storage.reader import SaveReader, audit_on_failure


def show(out: Output, path: Path, at: int | None, as_json: bool) -> None:
    history = SaveReader(path).history
    step = history.at if at is None else at
    require_step(history, step)
    if as_json:
        print(to_json(state_json(history.state_at(step), step, out.language)))
    else:
        out.say(*_state_lines(out, history, history.state_at(step), step))


def log(out: Output, path: Path) -> None:
    history = SaveReader(path).history
    for node, before, after in history.played():
        print(f"{node.number:>{len(str(history.at))}}", out.language.tr(tell(node.step, before, after)))


def print_report(out: Output, path: Path, for_game_master: bool) -> None:
    history = SaveReader(path).history
    print("\n".join(report(history, out.language, for_game_master=for_game_master)))


def print_campaign_report(out: Output, folder: Folder, for_game_master: bool) -> int:
    """Print the report and return the exit status, which is 1 if an encounter had to be left out."""
    campaign = read_campaign(folder)
    print("\n".join(campaign_report(campaign, out.language, for_game_master=for_game_master)))
    for one in campaign.unreadable:
        out.complain(msg("{file} is left out. {cause}", file=one.save.path.name, cause=one.cause))
    return 1 if campaign.unreadable else 0


def recover(out: Output, path: Path) -> None:
    from tracker.storage import manage  # It brings in the file lock, which readers do without.

    copy, line = manage.recover(path, out.language)
    out.say(msg("Everything before line {line} is now in {path}.", line=line, path=str(copy)))


def print_book(out: Output, folder: Folder, source: str) -> None:
    """Print the rules of a system or an encounter. One that has a system's name needs its file's ending."""
    if source.lower() in SYSTEM_IDS:
        print(book_text_of(load_system(source.lower()).new_state(), out.language), end="")
        return
    with audit_on_failure(path := folder.existing(source)):
        print(book_text_of(SaveReader(path).history.state, out.language), end="")


def commands(out: Output, system_id: str) -> None:
    for rows in by_topic(load_system(system_id)):
        out.say(rows[0].topic)
        for row in rows:
            out.say(spaced(" ", usage(row, full=True)), spaced("     ", row.summary))


def _state_lines(out: Output, history: History, state: State, step: int) -> Iterator[Text]:
    rules = state.book_name or system_of(state).title
    yield dotted(history.title, rules, moment(state), msg("step {step}", step=step))
    yield from out.columns(
        (
            spaced("▶" if who.id == state.fight.turn else " ", who.name),
            word_for(who.side, SIDES),
            hit_points(who),
            listing(badge.text for badge in badges_of(state, who)),
        )
        for who in in_order(state)
    )
    for line in views_of(state).turn_lines(state, state.active) if state.active else ():
        yield captioned(line.label, line.note if isinstance(line, Gauge) else line.text)
