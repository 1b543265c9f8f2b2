"""An encounter as it would be with another party, or with another number of some foe."""

from collections.abc import Sequence
from itertools import cycle

from attrs import evolve, frozen

from rules.core.commands import party, roster
from rules.core.commands.departure import after_the_fight
from rules.core.commands.export import sheet_of
from rules.core.commands.mobs import MOB_FLAG
from rules.core.commands.sheet import ARRIVES, WOUNDS
from rules.core.engine.decide import decide
from rules.core.mechanics.copy_names import without_number
from rules.core.mechanics.foes import nearest_foe
from rules.core.mechanics.targets import melee_reach
from rules.core.model.apply import apply_events
from rules.core.model.combatant import PARTY, Combatant
from rules.core.model.command import Command
from rules.core.model.events import Event, Joined, Placed
from rules.core.model.geometry import towards
from rules.core.model.state import State
from rules.core.syntax.common import AT, COPIES, GROUP
from rules.core.syntax.names import candidates, find_group
from rules.core.syntax.suggestions import some_of
from rules.core.syntax.tokens import Token
from rules.dice.roller import DiceRoller
from rules.text import Refusal, fold, msg


def with_party(state: State, source: str, departure: Sequence[Event]) -> State:
    """Replace an encounter's party with another, which takes its places on the field too."""
    names = {fold(one.combatant.name) for one in departure if isinstance(one, Joined)}
    leavers = [who for who in state.combatants.values() if who.in_party and fold(who.name) not in names]
    before = state.combatants
    state = _after(state, evolve(party.BRING.command(party.SOURCE.to(source)), party=tuple(departure)))
    if leavers:
        state = _after(state, roster.REMOVE.command(GROUP.to(tuple(who.id for who in leavers))))
    places = [who.at for who in (*leavers, *before.values()) if who.in_party and who.at]
    newcomers = (who for who in state.combatants if who not in before)
    return apply_events(state, map(Placed, newcomers, cycle(places)))


@frozen
class FoeKind:
    """The foes of one name that can still fight, in the order that they joined."""

    name: str
    members: tuple[Combatant, ...]

    def change(self, state: State, count: int) -> Command | None:
        """The one command that leaves `count` of them; None if there are so many already."""
        if count < len(self.members):
            return roster.REMOVE.command(GROUP.to(tuple(who.id for who in self.members[count:])))
        return self._more(state, count - len(self.members)) if count > len(self.members) else None

    def state_with(self, state: State, count: int) -> State:
        return _after(state, command) if (command := self.change(state, count)) else state

    def _more(self, state: State, count: int) -> Command:
        """Make the command that adds more of them: like the first but unhurt, in a rank behind the last."""
        first, last, rested = self.members[0], self.members[-1], after_the_fight(state)
        model = rested.who(first.id)
        sheet = sheet_of(rested, model, fresh=state.fight.round > 0).without(WOUNDS.id)
        args = roster.NAME.to(self.name) | COPIES.to(count)
        args |= {flag.id: True for flag, has in ((roster.HIDDEN, first.hidden), (MOB_FLAG, first.mob)) if has}
        if first.arrives:
            args |= ARRIVES.to(first.arrives)
        if last.at:
            hero = nearest_foe(state, last)
            args |= AT.to(towards(last.at, (hero and hero.at) or last.at, -melee_reach(state)))
        return sheet.with_args(args)


def all_copies(state: State) -> list[FoeKind]:
    """Each kind of foe whose number can be varied."""
    kinds: dict[tuple[str, str], list[Combatant]] = {}
    for who in state.combatants.values():
        if who.team != PARTY.id and not who.is_neutral and who.hp and who.due:
            kinds.setdefault((fold(without_number(who.name)), who.side), []).append(who)
    return [FoeKind(without_number(members[0].name), tuple(members)) for members in kinds.values()]


def copies_named(state: State, typed: str) -> FoeKind:
    """Those of this name, or of the name of whomever it stands for in a command."""
    kinds = all_copies(state)
    if not (found := [kind for kind in kinds if fold(kind.name) == fold(typed)]):
        everyone = state.combatants.values()
        named = {who.id for who in candidates(everyone, typed) or find_group(state, Token(typed))}
        found = [kind for kind in kinds if any(who.id in named for who in kind.members)]
    if len(found) != 1:
        problem = msg(
            "“{typed}” is not one kind of foe that can still fight. These are: {names}.",
            typed=typed,
            names=some_of(kind.name for kind in kinds),
        )
        raise Refusal(problem)
    return found[0]


def _after(state: State, command: Command) -> State:
    return decide(state, command, DiceRoller(seed=0, asks=False)).state
