"""Starting and ending a fight, and passing, holding and reordering turns."""

from collections.abc import Iterator

from rules import limits
from rules.core.commands.sheet import INIT
from rules.core.mechanics.initiative import roll_initiative
from rules.core.mechanics.order import ROUNDS
from rules.core.mechanics.presence import end_fight
from rules.core.mechanics.seating import anyone_stands, is_decided
from rules.core.model.combatant import Combatant
from rules.core.model.command import Args, Command
from rules.core.model.events import InitiativeSet
from rules.core.model.state import State
from rules.core.protocol.action import Action, Actor
from rules.core.protocol.plan import Plan
from rules.core.protocol.system import scheduler_of, system_of
from rules.core.protocol.transaction import Transaction
from rules.core.syntax.combatants import Totals, Who
from rules.core.syntax.common import FORCE, GROUP, TURN_FACES, TURNS, WHO, forbid
from rules.core.syntax.words import Flag
from rules.text import Refusal, Word, msg

BEFORE = Who(Word("before", "перед"), msg("whom it goes ahead of"), title=msg("Ahead of"), required=True)
TOTALS = Totals(
    INIT.word,
    msg("the totals that were rolled at the table, as Ann:17,Bob:9"),
    title=msg("Initiative totals"),
)
WHOLE_MOB = Flag(
    Word("mob", "толпа"), msg("pass the turns of the whole mob"), title=msg("The whole mob"), rare=True
)


def start(tx: Transaction, command: Command, plan: Plan) -> None:
    if tx.state.fight.round:
        raise Refusal(msg("The fight is already on. “next” passes the turn, and “end” ends the fight."))
    if not anyone_stands(tx.state):
        raise Refusal(msg("There is nobody to fight. “add” a combatant first."))
    _settle_initiative(tx, command)
    scheduler_of(tx.state).start(tx)


def _settle_initiative(tx: Transaction, command: Command) -> None:
    """Take the typed totals and roll the rest. Whoever was put ahead of someone by hand stays there."""
    before = tx.state
    for named, total in TOTALS.get(command, ()):
        if who := before.combatants.get(named):
            for one in before.members(who.mob) if who.mob else [who]:
                tx.emit(InitiativeSet(one.id, one.init_dice, total, quiet=one is not who))
    roll_initiative(tx, tx.state.present)
    if tx.state is not before:
        for mover, other in ROUNDS.moved_by_hand(before):
            ROUNDS.move(tx, mover, other)


def next_turn(tx: Transaction, command: Command, plan: Plan) -> None:
    scheduler, mob = scheduler_of(tx.state), tx.who(tx.state.fight.turn).mob
    if not WHOLE_MOB.of(command) or mob is None:
        scheduler.end_turn(tx)
        return
    for _ in turns_in_mob(tx):
        scheduler.end_turn(tx)
    # On a clock, a quick mob may be due again before anyone else is.
    for _ in range(limits.TURNS_WAITED):
        others = (who for who in tx.state.present if who.hp and who.mob != mob)
        if tx.who(tx.state.fight.turn).mob != mob or not any(others):
            return
        scheduler.end_turn(tx)
    raise Refusal(msg("A mob can wait at most {limit} turns in one step.", limit=limits.TURNS_WAITED))


def turns_in_mob(tx: Transaction, most: int | None = None) -> Iterator[Combatant]:
    """Yield whoever has the turn, once each, for as long as the turn stays in the active mob."""
    mob, played = tx.who(tx.state.fight.turn).mob, set[int]()
    while (who := tx.state.active) and who.id not in played and len(played) != most:
        if played and (mob is None or who.mob != mob):
            return
        played.add(who.id)
        yield who


def delay(tx: Transaction, command: Command, plan: Plan) -> None:
    _require_rounds(tx.state)
    actor = tx.who(command.actor)
    if _has_acted(tx.state):
        forbid(command, msg("{name} has already acted, so this turn cannot be held.", name=actor.name))
    ROUNDS.hold(tx, actor.id)


def resume(tx: Transaction, command: Command, plan: Plan) -> None:
    _require_fight(tx.state)
    _require_rounds(tx.state)
    for who in GROUP.among(tx.state, command):
        if who.id in tx.state.fight.resumed:
            raise Refusal(msg("{name} is already in line.", name=who.name))
        if who.id not in tx.state.fight.held:
            raise Refusal(msg("{name} is not holding a turn. “delay” holds one.", name=who.name))
        if who.down:
            raise Refusal(msg("{name} is down and cannot act.", name=who.name))
        ROUNDS.resume(tx, who.id)


def reorder(tx: Transaction, command: Command, plan: Plan) -> None:
    """Move a combatant ahead of another. A mob moves as one and is never split, unless both are of it."""
    state = tx.state
    _require_rounds(state)
    who, before = WHO.one(state, command), BEFORE.one(state, command)
    if who is before:
        raise Refusal(msg("{name} cannot go before itself.", name=who.name))
    for one in (who, before):
        if not one.present:
            problem = msg("{name} is in reserve or out of the fight. “enter” brings it into the order.")
            raise Refusal(problem.fill(name=one.name))

    def with_its_mob(one: Combatant) -> list[int]:
        if one.mob is None or who.mob == before.mob:
            return [one.id]
        return [other for other in ROUNDS.order(state) if state.who(other).mob == one.mob]

    for mover in with_its_mob(who):
        ROUNDS.move(tx, mover, with_its_mob(before)[0])


def end(tx: Transaction, command: Command, plan: Plan) -> None:
    _require_fight(tx.state)
    end_fight(tx)


def _has_acted(state: State) -> bool:
    actions = system_of(state).actions
    return any(not actions[deed.verb].only_prepares for deed in state.fight.deeds)


def _if_it_can_be_held(state: State, actor: Combatant, target: Combatant) -> list[Args]:
    return [] if scheduler_of(state).keeps_time or _has_acted(state) else [{}]


def _if_it_is_decided(state: State, actor: Combatant, target: Combatant) -> list[Args]:
    return [{}] if is_decided(state) else []


def _require_fight(state: State) -> None:
    if not state.fight.round:
        raise Refusal(msg("The fight has not begun. “start” begins it."))


def _require_rounds(state: State) -> None:
    if scheduler_of(state).keeps_time:
        raise Refusal(msg("The clock sets the order here, so turns cannot be held or moved. “next” waits."))


START = Action(Word("start", "начать"), TURNS, msg("Begin the fight"), (TOTALS, *TURN_FACES), handler=start)
NEXT = Action(
    Word("next", "дальше"),
    TURNS,
    msg("Pass the turn on"),
    (WHOLE_MOB, *TURN_FACES),
    handler=next_turn,
    actor=Actor.TURN,
    for_players=True,
)
DELAY = Action(
    Word("delay", "отложить"),
    TURNS,
    msg("Hold this turn for later"),
    (*TURN_FACES, FORCE),
    title=msg("Hold the turn"),
    handler=delay,
    actor=Actor.TURN,
    variants=_if_it_can_be_held,
    for_players=True,
)
RESUME = Action(
    Word("resume", "вступить"),
    TURNS,
    msg("Put a held turn next in line"),
    (GROUP,),
    handler=resume,
    for_players=True,
)
ORDER = Action(
    Word("order", "порядок"), TURNS, msg("Move a combatant in the order"), (WHO, BEFORE), handler=reorder
)
END = Action(
    Word("end", "конец", ("закончить",)),
    TURNS,
    msg("End the fight"),
    handler=end,
    variants=_if_it_is_decided,
    comes_first=True,
)
ROWS = (START, NEXT, DELAY, RESUME, ORDER, END)
