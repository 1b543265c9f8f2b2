"""Counters: pools, items, and the uses and recharging of weapons, spells and defined actions."""

from collections.abc import Iterable
from functools import lru_cache

from attrs import evolve

from rules import limits
from rules.core.mechanics.amounts import roll_amount
from rules.core.mechanics.values import FORMULA, SheetValues, item_named
from rules.core.model.abilities import RECHARGE_DIE, Ability, OwnAction
from rules.core.model.combatant import Combatant
from rules.core.model.command import Command
from rules.core.model.definitions import POOL_KIND, Definition, Definitions
from rules.core.model.entries import AT_CAMP, EACH_FIGHT, EACH_TURN, Item
from rules.core.model.events import Counted, Event, Gained, TracksSet, Used
from rules.core.model.labels import POOL_LABEL, LabelKind
from rules.core.model.state import State
from rules.core.protocol.plan import Plan
from rules.core.protocol.transaction import Transaction
from rules.core.syntax.common import forbid
from rules.dice.notation import pool_of
from rules.dice.typed_faces import ROLL_SLOT
from rules.text import Text, Word, msg

RECHARGING = LabelKind("recharge")


def period_of(pool: Definition) -> str:
    return str(pool.args.get("refill", EACH_TURN.id))


def counter_name(state: State, name: str) -> Text:
    return pool.word.in_prose if (pool := state.definitions.find(POOL_KIND, name)) else name


def is_a_tally(state: State, name: str) -> bool:
    """Whether it is a pool of size 0, which counts up what it gains."""
    pool = state.definitions.find(POOL_KIND, name)
    return pool is not None and not pool.args.get(FORMULA)


def left_of(state: State, who: Combatant, name: str) -> int:
    """What is left of the pool of this name, or else of the item."""
    if pool := state.definitions.find(POOL_KIND, name):
        return SheetValues(state, who).pool_left(pool)
    return item.left if (item := item_named(who, name)) else 0


def is_counted(state: State, name: str) -> bool:
    """Whether spending this counts now. Outside a fight, a pool is spent only if it waits for camp."""
    return bool(state.fight.round) or not _track_in_a_fight(state.definitions, name)


def with_left(state: State, who: Combatant, name: str, left: int) -> Event:
    """The event that leaves so much of a pool, even past its size, or of an item, even a missing one."""
    left = min(max(0, left), limits.NUMBER)
    if pool := state.definitions.find(POOL_KIND, name):
        return TracksSet(who.id, {POOL_LABEL.of(pool.name): SheetValues(state, who).pool_size(pool) - left})
    item = item_named(who, name) or Item(name, 0)
    return Gained(
        who.id, evolve(item, count=max(item.count, left), used=max(0, item.count - left)), quiet=True
    )


def set_counter(tx: Transaction, who: int, name: str, amount: int, *, adds: bool = False) -> None:
    """Set a pool or an item, or with `adds` change it by so much."""
    had = left_of(tx.state, tx.who(who), name)
    if (left := max(0, had + amount if adds else amount)) != had:
        tx.emit(with_left(tx.state, tx.who(who), name, left))
        limits.check_entries(len(tx.who(who).entries))
        if not tx.is_simulated:
            tx.emit(Counted(who, name, left_of(tx.state, tx.who(who), name)))


def require_enough(state: State, command: Command, plan: Plan) -> None:
    """Refuse a plan whose weapon or spell is not ready, or that spends more than is left."""
    for ability in plan.used_abilities:
        _require_ready(state, command, ability)
    for name, amount in plan.spends:
        if amount > (left := left_of(state, actor := state.who(command.actor), name)):
            problem = msg("{name} has only {left} of “{label}” left.", name=actor.name, left=left)
            label = counter_name(state, name)
            forbid(command, problem.fill(label=label), msg("not enough: {label}", label=label))


def _require_ready(state: State, command: Command, ability: Ability) -> None:
    name = ability.word_in(state.definitions).in_prose if isinstance(ability, OwnAction) else ability.label
    if ability.uses_left == 0:
        problem = msg("“{label}” has no uses left. “reload” brings them back.", label=name)
        forbid(command, problem, msg("used up"))
    if ability.ready is not None and ability.is_recharging(state.fight.round):
        if ability.recharge == EACH_FIGHT.id:
            problem = msg("“{label}” can be used only once a fight.")
        elif isinstance(ability.recharge, str):
            problem = msg("“{label}” is not ready until a d6 shows {faces}.", faces=ability.recharge)
        else:
            problem = msg("“{label}” is not ready until round {round}.", round=ability.ready)
        forbid(command, problem.fill(label=name), ability.wait())


def spending(state: State, who: Combatant, spends: Iterable[tuple[str, int]]) -> Iterable[Event]:
    """The events that pay. Only what lasts beyond a fight is worth a word in the log."""
    for name, amount in spends:
        if track := _track_in_a_fight(state.definitions, name):
            yield TracksSet(who.id, {track: who.tracks.get(track, 0) + amount})
        else:
            left = left_of(state, who, name)
            yield with_left(state, who, name, left - amount)
            yield Counted(who.id, name, max(0, left - amount))


def use_ability(tx: Transaction, who: int, ability: Ability) -> None:
    spent, round_now = ability, tx.state.fight.round
    if ability.uses_left:
        spent = evolve(spent, used=(ability.used or 0) + 1)
        tx.emit(Used(who, ability.label, 1, ability.uses_left - 1))
    if ability.recharge and round_now:
        rounds = limits.NUMBER if isinstance(ability.recharge, str) else ability.recharge
        spent = evolve(spent, ready=round_now + rounds)
    if spent is not ability:
        tx.emit(Gained(who, spent, quiet=True))


def refill(tx: Transaction, who: Combatant, period: Word) -> None:
    """Fill the counters that wait for this moment. The end of a fight fills every pool but those of camp."""
    for entry in who.entries:
        if type(entry) is Item:
            if entry.used and entry.refill and entry.period == period.id:
                tx.emit(Gained(who.id, entry.fresh(), quiet=period is not AT_CAMP))
        elif isinstance(entry, Ability) and entry.ready and _recharges(tx, who, entry, period):
            tx.emit(Gained(who.id, evolve(entry, ready=None), quiet=True))
    pools = _pools_due(tx.state.definitions, period.id)
    if spent := [*filter(who.tracks.get, pools)]:
        if period is AT_CAMP:
            for pool in (pools[track] for track in spent):
                tx.emit(Counted(who.id, pool.name, SheetValues(tx.state, who).pool_size(pool)))
        tx.emit(TracksSet(who.id, dict.fromkeys(spent, 0)))


@lru_cache(maxsize=256)
def _pools_due(definitions: Definitions, period: str) -> dict[str, Definition]:
    """Those that this moment fills, by their tracks."""
    return {
        POOL_LABEL.of(pool.name): pool
        for pool in definitions.of_kind(POOL_KIND)
        if period_of(pool) == period or (period == EACH_FIGHT.id and period_of(pool) != AT_CAMP.id)
    }


@lru_cache(maxsize=256)
def _track_in_a_fight(definitions: Definitions, name: str) -> str | None:
    """The track of the pool of this name, unless what is spent of that outlasts a fight."""
    pool = definitions.find(POOL_KIND, name)
    return POOL_LABEL.of(pool.name) if pool and period_of(pool) != AT_CAMP.id else None


def _recharges(tx: Transaction, who: Combatant, ability: Ability, period: Word) -> bool:
    if period is not EACH_TURN or not isinstance(ability.recharge, str) or ability.recharge == EACH_FIGHT.id:
        return period is EACH_FIGHT
    if not (who.hp or who.in_party):
        return False
    low, high = map(int, ability.recharge.split("-"))
    face = roll_amount(tx, pool_of(1, RECHARGE_DIE), ROLL_SLOT, RECHARGING.of(ability.label), who.id)
    return low <= face <= high
