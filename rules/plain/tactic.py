"""What the tactic has to know of a game that is all definitions: a turn's pools are the price."""

from collections.abc import Sequence

from rules.core.analysis.tactic.style import Price, Style
from rules.core.mechanics.counters import left_of, period_of
from rules.core.model.combatant import Combatant
from rules.core.model.definitions import POOL_KIND
from rules.core.model.entries import EACH_ROUND, EACH_TURN, MOVE
from rules.core.model.state import State
from rules.core.protocol.system import Prepared
from rules.text import msg

NOTES = msg(
    "Everyone takes the action that does most for what it spends of the turn, and closes in for it. One that "
    "spends nothing of the turn is taken once."
)
_OF_THE_TURN = (EACH_TURN.id, EACH_ROUND.id)


def _has_acted(state: State, *_: Combatant) -> bool:
    for deed in state.fight.deeds:  # noqa: SIM110 - a generator takes thrice as long, before every choice
        if deed.verb != MOVE.id and not deed.trigger:
            return True
    return False


def _price(state: State, actor: Combatant, steps: Sequence[Prepared], chance: float) -> Price | None:
    """Price an action by its share of the turn's pools: one that fits in the turn twice costs a half.

    Of several pools, the smallest share counts. An action that grants further blows, by a negative spending,
    shares its price with them, unless it must recharge and so cannot be repeated.
    """
    spends = [
        (name, amount)
        for name, amount in steps[-1][1].spends
        if (pool := state.definitions.find(POOL_KIND, name)) and period_of(pool) in _OF_THE_TURN
    ]
    shares = [amount / max(amount, left_of(state, actor, name)) for name, amount in spends if amount > 0]
    if not shares:
        return None if _has_acted(state) else Price(1)
    is_repeatable = not any(one.recharge for one in steps[-1][1].used_abilities)
    further = -sum([amount for _, amount in spends if amount < 0]) if is_repeatable else 0
    return Price(min(shares) / (1 + further))


STYLE = Style(
    techniques=lambda command: [command],
    goes_on=lambda state, actor: True,
    price=_price,
    situation=_has_acted,
    distances=lambda state, actor: (),
    runs_errands=True,
)
