"""The small pieces that several panels draw alike."""

from collections.abc import Iterable, Iterator

from rich.cells import cell_len

from rules.core.model.abilities import Ability
from rules.core.model.combatant import PARTY, Combatant
from rules.core.model.entries import Item
from rules.core.model.state import State
from rules.core.protocol.system import system_of
from rules.core.protocol.views import Gauge, Line
from rules.text import Text, listing, spaced
from tracker.present.terms import ability_name, health_band
from tracker.ui.lines import Translate, bar, fit, paragraph, width_of, wrap
from tracker.ui.styles import Role, Spans

_LONGEST_LABEL = 14
_MOST_PIPS = 5


def name_role(who: Combatant) -> Role:
    if who.down or who.reserve:
        return "muted"
    return "party" if who.team == PARTY.id else "plain" if who.is_neutral else "foe"


def health_bar(share: float, width: int) -> Spans:
    return bar(share, 1, width, health_band(share)[1])


def supplies(state: State, who: Combatant) -> Iterator[Text]:
    """What is left of the uses and counters that run out in a fight, and what is recharging."""
    for entry in who.entries:
        if isinstance(entry, Item) and entry.refill:
            yield spaced(entry.label, f"{entry.left}/{entry.count}")
        elif isinstance(entry, Ability) and (entry.uses or entry.recharge):
            name = ability_name(system_of(state), entry.label)
            uses = f"{entry.uses_left}/{entry.uses}" if entry.uses else ""
            if entry.is_recharging(state.fight.round):
                yield spaced(name, listing([uses, entry.wait(brief=True)]))
            else:
                yield spaced(name, uses or "✓")


def view_lines(tr: Translate, lines: Iterable[Line], width: int) -> list[Spans]:
    """A system's rows and gauges, with their labels in one column."""
    lines = list(lines)
    counts = [line for line in lines if isinstance(line, Gauge) and line.is_count]
    counts = counts if len(counts) > 1 else []
    labelled = [(tr(line.label), line) for line in lines if line not in counts[1:]]
    column = (
        min(
            _LONGEST_LABEL,
            max((cell_len(label) for label, line in labelled if line not in counts), default=0),
        )
        + 1
    )
    drawn: list[Spans] = []
    for label, line in labelled:
        if line in counts:
            drawn += _side_by_side(tr, counts, width)
        elif isinstance(line, Gauge):
            drawn.append(((fit(label, column - 1) + " ", "muted"), *_gauge(tr, line, width - column)))
        elif label:
            for index, text in enumerate(wrap(tr(line.text), width - column)):
                drawn.append(((fit("" if index else label, column - 1) + " ", "muted"), (text, line.tone)))
        else:
            drawn += paragraph(tr(line.text), width, line.tone, indent=2)
    return drawn


def _side_by_side(tr: Translate, counts: Iterable[Gauge], width: int) -> list[Spans]:
    """Draw counts on as few lines as they take, a small one as a pip for each that is left or spent."""
    lines: list[Spans] = []
    for one in counts:
        left, size = int(one.value), int(one.maximum)
        figure = "●" * left + "○" * (size - left) if size <= _MOST_PIPS else f"{left}/{size}"
        cell: Spans = (
            (f"{tr(one.label)} ", "plain" if left else "muted"),
            (figure, "party" if left else "muted"),
        )
        if lines and width_of(longer := (*lines[-1], ("  ", "plain"), *cell)) <= width:
            lines[-1] = longer
        else:
            lines.append(cell)
    return lines


def _gauge(tr: Translate, gauge: Gauge, width: int) -> Spans:
    note = tr(gauge.note)
    cells = max(4, min(20 if width > 44 else 10, width - cell_len(note) - 1))
    debt = min(cells, max(1, round(cells * gauge.debt / gauge.maximum))) if gauge.debt else 0
    debt = min(debt, max(1, width - cells - cell_len(note) - 2))
    owed = "▒" * debt + " " * bool(debt)
    return (*bar(gauge.value, gauge.maximum, cells, "party"), (owed, "bad"), (note, "plain"))
