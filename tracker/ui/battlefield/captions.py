"""The words above and below the map."""

from collections.abc import Sequence

from rules.core.model.state import State
from rules.core.syntax.suggestions import some_of
from rules.text import Text, dotted, msg, spaced
from tracker.i18n import Language
from tracker.present.terms import hit_points
from tracker.session.preview import Preview
from tracker.ui.battlefield.scene import nearest_in_words, scene_of
from tracker.ui.battlefield.tools import Proposal, Remark
from tracker.ui.board.model import BoardModel
from tracker.ui.lines import Translate, apart, divider, paragraph
from tracker.ui.styles import Spans


def header(tr: Translate, state: State, width: int) -> Spans:
    unplaced = some_of(who.name for who in state.present if who.at is None)
    title: Spans = (
        (tr(msg("The field")), "strong"),
        (tr(spaced(" ·", msg("no place yet: {names}", names=unplaced))) if unplaced else "", "warning"),
    )
    if state.active is None:
        return title
    when = tr(msg("Round {round}", round=state.fight.round))
    return apart(
        title, ((f"{when} · ", "plain"), (tr(msg("{name}'s turn", name=state.active.name)), "active")), width
    )


def caption(tr: Translate, remarks: Sequence[Remark], problem: Text, width: int) -> list[Spans]:
    """Draw a line for each remark, or the first remark and a refusal. Only the last line wraps."""
    told = [(tr(text), role) for text, role in remarks if tr(text)]
    if problem:
        told[1:] = [(tr(problem), "bad")]
    lines: list[Spans] = [divider(width), *((span,) for span in told[:-1])]
    for text, role in told[-1:]:
        lines += paragraph(text, width, role)
    return lines


def of_preview(model: BoardModel, pending: Preview) -> Proposal:
    """Describe the action that is typed or highlighted, and pick out those whom it would affect."""
    aimed_at = pending.caught or [who.id for who in model.targets]
    return Proposal(scene_of(model.state, set(aimed_at)), [(pending.text, pending.tone)])


def at_rest(model: BoardModel, language: Language) -> Proposal:
    """Describe the field while no tool is in use: who is selected, what is due and what just happened."""
    state, who = model.state, model.selected
    remarks: list[Remark] = []
    if who:
        where = nearest_in_words(state, who.at, [who.id]) if who.at else msg("An arrow key gives it a place.")
        marked = msg("marked: {count}", count=len(model.marked)) if model.marked else ""
        remarks += [(dotted(spaced(who.name, hit_points(who)), marked, where), "plain")]
    if due := model.alerts.due(model.at):
        remarks.append((spaced("⚑", dotted(*due)), "warning"))
    if language.tr(model.said[0]):
        remarks.append(model.said)
    elif model.at:
        remarks.append((model.digest(model.at).outcome, "muted"))
    return Proposal(scene_of(state, {*model.marked, who.id if who else 0}), remarks)
