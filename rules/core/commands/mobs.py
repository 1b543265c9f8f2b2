"""Mobs: making them, and playing all their turns in one step."""

from collections.abc import Callable, Iterator, Sequence
from itertools import count, islice, takewhile

from rules import limits
from rules.core.commands.turns import NEXT, turns_in_mob
from rules.core.engine.decide import carry_out, run
from rules.core.engine.planning import once_paid_for, plans_of
from rules.core.mechanics.copy_names import without_number
from rules.core.mechanics.dealing import TargetDealer, dealing, dealt_in
from rules.core.mechanics.foes import foes_of, likeliest_foe
from rules.core.model.apply import apply_event
from rules.core.model.combatant import Combatant
from rules.core.model.command import Command
from rules.core.model.events import MobSet, Reaction, ReactionsSet, Stopped, TurnBegan
from rules.core.model.state import State
from rules.core.protocol.action import Action, Actor, Planned
from rules.core.protocol.plan import Plan
from rules.core.protocol.system import Tactic, new_tactic, scheduler_of, system_of
from rules.core.protocol.transaction import Transaction
from rules.core.syntax.common import BY, DMG, FORCE, GROUP, ROLL, ROSTER, TARGET, TURNS, VS
from rules.core.syntax.numbers import Number
from rules.core.syntax.words import Flag, InnerCommands
from rules.dice.roller import DieNeeded
from rules.dice.typed_faces import SLOTS, FacesRefused
from rules.text import Refusal, Word, msg

_MOB = Word("mob", "толпа", ("толпой",))
MOB_FLAG = Flag(_MOB, msg("the copies act together, as a mob"), title=msg("As a mob"))
MOST = Number(
    Word("count", "сколько"), msg("how many members at most"), 1, limits.COMBATANTS, title=msg("How many")
).leading(required=False)
COMMANDS = InnerCommands(
    Word("command", "команда"), msg("an action, or several joined by “then”"), title=msg("Each does")
).leading()
FOES_NAMED = GROUP.but(hint=msg("whom they go for, dealt round"), title=TARGET.title).leading(required=False)


def mob_for(state: State, first_name: str, side: str) -> tuple[str, int]:
    """Name the mob that would have this first member, and give the first free place in it."""
    name = without_number(first_name)
    if any(who.side != side for who in state.members(name)):
        name = first_name
    return name, max((who.mob_place for who in state.members(name)), default=0) + 1


def make_mob(tx: Transaction, command: Command, plan: Plan) -> None:
    group = GROUP.among(tx.state, command)
    name, first_place = mob_for(tx.state, group[0].name, group[0].side)
    newcomers = [who for who in group if who.mob != name]
    if not newcomers:
        raise Refusal(msg("{name} is already in that mob.", name=group[0].name))
    for place, who in enumerate(newcomers, first_place):
        tx.emit(MobSet(who.id, name, place))


def leave_mob(tx: Transaction, command: Command, plan: Plan) -> None:
    group = GROUP.among(tx.state, command)
    if not any(who.mob for who in group):
        raise Refusal(msg("{name} is in no mob.", name=group[0].name))
    for who in group:
        if who.mob:
            tx.emit(MobSet(who.id, None))


def aimed_parts(state: State, dealer: TargetDealer, member: int, parts: Sequence[Command]) -> list[Command]:
    """Give a member its own copy of the mob's commands, each with its target."""
    aimed, kept = [], None
    for part in parts:
        part, named = part.acted_by(member, in_turn=True), TARGET.ids(part)
        if len(named) > 1 and _is_area(state, part):
            targets = [who for who in named if state.who(who).stands]
        elif named:
            kept = kept if kept in named else dealer.deal(state, member, named)
            targets = [kept] if kept else []
        if named and not targets:
            raise _no_targets()
        aimed.append(part.with_args(TARGET.naming(targets)) if named else part)
    return aimed


def _is_area(state: State, command: Command) -> bool:
    """Whether the weapon or spell that it would use on one target can take several."""
    action = system_of(state).actions[command.verb]
    at_the_first = command.with_args(TARGET.naming(TARGET.ids(command)[:1]))
    return action.ability is not None and action.ability(state, at_the_first).takes_several


def _require_actions(state: State, parts: Sequence[Command]) -> None:
    for part in parts:
        if system_of(state).actions[part.verb].actor not in (Actor.ACTS, Actor.ASIDE) or BY.given(part):
            raise Refusal(msg("“each” takes actions that the members do themselves, with no by=."))
    if len(parts) > 1 and scheduler_of(state).keeps_time:
        raise Refusal(msg("On the clock each action passes the turn, so “then” cannot follow it."))


def each(tx: Transaction, command: Command, plan: Plan) -> None:
    _require_actions(tx.state, command.parts)
    dealer, earlier = TargetDealer(command), dealt_in(command)

    def play(member: Combatant) -> None:
        parts = aimed_parts(tx.state, dealer, member.id, command.parts)
        # After an amendment, one who acted and no longer can must not cost the others their turns.
        has_acted = earlier.get(member.id) if any(map(TARGET.given, parts)) else member.id in earlier
        if has_acted and any(_is_unable(tx.state, member, part) for part in parts):
            run(tx, NEXT.command())
            return
        for index, part in enumerate(parts):
            with tx.roller.part(member.id, index, part.args):
                run(tx, part)
            if TARGET.given(part) and not any(who.hp for who in TARGET.among(tx.state, part)):
                _waive_faces(tx)
                break

    _play_turns(tx, MOST.get(command), dealer, play)


def _is_unable(state: State, who: Combatant, command: Command) -> bool:
    action = system_of(state).actions[command.verb]
    return bool(who.down or who.forbidding(action.id, *action.kinds)) and not FORCE.of(command)


def plan_each(state: State, command: Command) -> Iterator[Planned]:
    _require_actions(state, command.parts)
    dealer = TargetDealer(command)
    for index, member in enumerate(members_to_act(state, MOST.get(command))):
        try:
            planned = plans_of_a_member(state, member, aimed_parts(state, dealer, member.id, command.parts))
        except Refusal:
            if not index:
                raise
            return
        yield from planned


def plans_of_a_member(state: State, member: Combatant, parts: Sequence[Command]) -> list[Planned]:
    own = state if member.id == state.fight.turn else apply_event(state, TurnBegan(member.id))
    planned: list[Planned] = []
    for part in parts:
        planned += plans_of(once_paid_for(planned[-1]) if planned else own, part)
    return planned


def members_to_act(state: State, most: int | None = None) -> list[Combatant]:
    """List the active combatant, and the members of its mob whose turns come straight after."""
    active = state.who(state.fight.turn)
    if active.mob is None:
        return [active]
    coming = (
        state.who(entry.who) for entry in scheduler_of(state).lane(state) if not (entry.done or entry.active)
    )
    standing = (who for who in coming if who.hp)
    mates = takewhile(lambda who: who.mob == active.mob and who is not active, standing)
    return list(islice((active, *mates), most))


def auto(tx: Transaction, command: Command, plan: Plan) -> None:
    tactic, dealer, named = new_tactic(tx.state), TargetDealer(command), FOES_NAMED.ids(command)
    if waiting := tx.state.reactions:
        members = {who.id for who in members_to_act(tx.state, MOST.get(command))}
        active, had_a_foe = tx.who(tx.state.fight.turn).id, _has_a_foe(tx.state, named)
        # These come before the first action, which must keep its own dice if an amendment takes them away.
        with tx.roller.part(active, -1, {}):
            take_reactions(tx, tactic, lambda reaction: reaction.by in members)
        tx.emit(ReactionsSet(tuple(one for one in tx.state.reactions if one not in waiting)))
        if tx.state.fight.turn != active or (had_a_foe and not _has_a_foe(tx.state, named)):
            return

    def play(member: Combatant) -> None:
        dealt, actions_with_dice = dealer.deal(tx.state, member.id, named) if named else None, 0
        for done in count():
            state, emitted, thrown = tx.state, len(tx.events), len(tx.roller.draws)
            target = state.combatants.get((dealt if named else _foe_for(state, dealer, member.id)) or 0)
            if target is None and not done and (named or not member.is_neutral):
                raise _no_targets()
            foes = [who for who in FOES_NAMED.among(state, command) if who.stands]
            choice = tactic.choose(state, target, foes) if target and target.hp else None
            if choice is None:
                if scheduler_of(state).keeps_time:
                    run(tx, NEXT.command())
                return
            # Moves are not counted, so that a blow keeps its dice when an amendment changes the way to it.
            with tx.roller.part(member.id, actions_with_dice, {}):
                carry_out(tx, *choice)
                take_reactions(tx, tactic, lambda reaction: reaction.by == member.id)
            actions_with_dice += len(tx.roller.draws) > thrown
            if any(isinstance(event, TurnBegan) for event in tx.events[emitted:]):
                return

    _play_turns(tx, MOST.get(command), dealer, play)


def _has_a_foe(state: State, named: Sequence[int]) -> bool:
    if named:
        return any(state.who(who).stands for who in named)
    return bool(foes_of(state, state.who(state.fight.turn)))


def _foe_for(state: State, dealer: TargetDealer, member: int) -> int | None:
    actor = state.who(member)
    likeliest = likeliest_foe(state, actor)
    return dealer.keep(member, [who.id for who in foes_of(state, actor)], likeliest.id if likeliest else None)


def with_targets_of(state: State, command: Command, amended: Command) -> Command:
    """Keep each member's target when a mob's step is amended, if the same targets are named."""

    def named(one: Command) -> list[tuple[int, ...]]:
        return list(dict.fromkeys(filter(None, (FOES_NAMED.ids(one), *map(TARGET.ids, one.parts)))))

    if (
        command.verb != amended.verb
        or not any(dealt_in(amended).values())
        or named(command) != named(amended)
    ):
        return command
    # Unlike a later step, it may bring in members who did not act.
    return command.with_args(dealing(dict.fromkeys(state.combatants, ()) | dealt_in(amended)))


def take_reactions(tx: Transaction, tactic: Tactic, is_played: Callable[[Reaction], bool]) -> None:
    """Let the tactic take each waiting reaction that `is_played` allows and that is worth taking."""
    for reaction in filter(is_played, tx.state.reactions):
        if reaction in tx.state.reactions and (choice := tactic.react(tx.state, reaction)):
            carry_out(tx, *choice)


def _no_targets() -> Refusal:
    return Refusal(msg("Nobody is left standing to go for."), msg("no target stands"))


def _play_turns(
    tx: Transaction, most: int | None, dealer: TargetDealer, play: Callable[[Combatant], None]
) -> None:
    """Play each member's turn. A refusal refuses the step for the first member, and stops it for another."""
    played = []
    for index, member in enumerate(turns_in_mob(tx, most)):
        if not dealer.admits(member.id):
            tx.emit(Stopped(member.id))
            break
        roll_back = tx.savepoint()
        try:
            play(member)
        except (DieNeeded, FacesRefused):
            raise
        except Refusal as refusal:
            if not index:
                raise
            roll_back()
            _waive_faces(tx)
            tx.emit(Stopped(member.id))
            tx.remarks.append(refusal.cause)
            break
        played.append(member.id)
        # A trigger may have taken the member out, which passes its turn.
        if not scheduler_of(tx.state).keeps_time and tx.state.fight.turn == member.id:
            run(tx, NEXT.command())
    tx.chosen = dealing({member: dealer.dealt.get(member, ()) for member in played})


def _waive_faces(tx: Transaction) -> None:
    for slot in SLOTS:
        tx.roller.waive(slot)


MOB = Action(
    _MOB,
    ROSTER,
    msg("Make a mob, whose members take their turns together"),
    (GROUP,),
    title=msg("Make a mob"),
    handler=make_mob,
)
UNMOB = Action(
    Word("unmob", "из-толпы"), ROSTER, msg("Take members out of their mob"), (GROUP,), handler=leave_mob
)
EACH = Action(
    Word("each", "каждый"),
    TURNS,
    msg("Each member of the active mob does this, and passes the turn"),
    (MOST, COMMANDS),
    title=msg("The whole mob"),
    handler=each,
    actor=Actor.TURN,
    inner_plans=plan_each,
)
AUTO = Action(
    Word("auto", "авто"),
    TURNS,
    msg("Let the tracker play this turn, and those of its mob"),
    (MOST, FOES_NAMED, *(faces.but(rare=True) for faces in (ROLL, VS, DMG))),
    title=msg("Let the tracker play"),
    handler=auto,
    takes_reactions=True,
    actor=Actor.TURN,
)
ROWS = (MOB, UNMOB, EACH)
