"""The odds of a mob's step, in which the members stop attacking a target once it falls."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from functools import cache

from attrs import evolve, field, frozen

from rules import limits
from rules.core.analysis.damage_odds import Chances, added
from rules.core.analysis.odds import Odds, TargetOdds, odds_of, odds_of_all
from rules.core.commands.mobs import EACH, MOST, aimed_parts, members_to_act, plans_of_a_member
from rules.core.mechanics.dealing import Progress, TargetDealer
from rules.core.model.apply import replace
from rules.core.model.combatant import Combatant
from rules.core.model.command import Command
from rules.core.model.state import State
from rules.core.protocol.action import Planned
from rules.core.syntax.common import TARGET
from rules.dice.distribution import too_much_for_odds
from rules.text import Refusal

_NEGLIGIBLE = 1e-12


def odds_of_command(state: State, command: Command, planned: Sequence[Planned]) -> Odds:
    """Work out a command's odds. `planned` are its simple actions, as they would be if nobody fell."""
    odds = odds_of_all(planned)
    if command.verb != EACH.id or not odds.down or sum([bool(one.plan.effects) for one in planned]) < 2:
        return odds
    return evolve(odds, targets=_Attacks(state, command, odds.targets).follow())


@frozen(eq=False)
class _Standing:
    """What has happened to a target, given that it still stands after some attacks."""

    damage: Chances = field(factory=lambda: {0: 1.0})
    # The chance that it has not been hit (None), or has not been given a condition (by label).
    spared: Mapping[str | None, float] = field(factory=dict)


# One way in which the step may have gone so far: each target, which is None once it has fallen.
_Targets = tuple[_Standing | None, ...]
# A member's action: the targets that it names, and what it stands to do to each whom it affects.
_MembersAction = tuple[tuple[int, ...], tuple[TargetOdds, ...]]


class _Attacks:
    """Works out a mob's odds by following every order in which its targets can fall."""

    def __init__(self, state: State, command: Command, targets: Sequence[TargetOdds]) -> None:
        self._state, self._command = state, command
        named = (who for part in command.parts for who in TARGET.ids(part))
        self._known = {one.who: one for one in targets}
        self._ids = list(dict.fromkeys((*self._known, *named)))
        self._damage: dict[int, float] = defaultdict(float)
        self._after: dict[Hashable, tuple[float, _Standing]] = {}
        self._actions: dict[Hashable, list[_MembersAction] | None] = {}
        self._without = cache(self._state_without)

    def follow(self) -> tuple[TargetOdds, ...]:
        unhurt = _Standing()
        going: dict[tuple[Progress, _Targets], float] = {((), (unhurt,) * len(self._ids)): 1.0}
        ended: list[tuple[_Targets, float]] = []
        work = 0
        for member in members_to_act(self._state, MOST.get(self._command)):
            further: dict[tuple[Progress, _Targets], float] = defaultdict(float)
            for (progress, targets), share in going.items():
                dealer = TargetDealer(self._command, progress)
                if (actions := self._actions_of(member, dealer, targets)) is None:
                    ended.append((targets, share))
                    continue
                for after, chance in self._play(actions, targets, share):
                    further[dealer.progress, after] += chance
                    if (work := work + len(after)) > limits.MOB_ODDS_WORK:
                        raise too_much_for_odds()
            going = further
        ended += [(targets, share) for (_, targets), share in going.items()]
        affected = (index for index, who in enumerate(self._ids) if who in self._known or who in self._damage)
        return tuple(self._sum_up(index, ended) for index in affected)

    def _state_without(self, fallen: tuple[int, ...]) -> State:
        everyone = self._state.combatants
        return replace(
            self._state, combatants={**everyone, **{who: replace(everyone[who], hp=0) for who in fallen}}
        )

    def _actions_of(
        self, member: Combatant, dealer: TargetDealer, targets: _Targets
    ) -> list[_MembersAction] | None:
        """List a member's actions with their odds, or return None if the step stops before it."""
        fallen = tuple(who for who, one in zip(self._ids, targets, strict=True) if one is None)
        try:
            parts = aimed_parts(self._without(fallen), dealer, member.id, self._command.parts)
        except Refusal:
            return None
        if (key := (member.id, *map(TARGET.ids, parts))) not in self._actions:
            try:
                planned = plans_of_a_member(self._state, member, parts)
            except Refusal:
                self._actions[key] = None
            else:
                self._actions[key] = [
                    (TARGET.ids(one.command), odds_of(one.state, one.plan).targets) for one in planned
                ]
        return self._actions[key]

    def _play(
        self, actions: Sequence[_MembersAction], targets: _Targets, share: float
    ) -> Iterator[tuple[_Targets, float]]:
        """Yield each way that a member's turn can go. It ends once all whom an action named have fallen."""
        ways = [(targets, share)]
        for named, effects in actions:
            for effect in (one for one in effects if one.who in self._ids):
                ways = [way for before in ways for way in self._strike(effect, *before)]
                if len(ways) * len(targets) > limits.MOB_ODDS_WORK:
                    raise too_much_for_odds()
            places = [self._ids.index(who) for who in named]
            yield from (way for way in ways if places and not any(way[0][place] for place in places))
            ways = [way for way in ways if not places or any(way[0][place] for place in places)]
        yield from ways

    def _strike(
        self, effect: TargetOdds, targets: _Targets, share: float
    ) -> Iterator[tuple[_Targets, float]]:
        self._damage[effect.who] += share * (effect.mean_damage or 0)
        index = self._ids.index(effect.who)
        stands, after = self._struck(one, effect) if (one := targets[index]) else (0, None)
        for outcome, chance in ((after, share * stands), (None, share * (1 - stands))):
            if chance > _NEGLIGIBLE:
                yield (*targets[:index], outcome, *targets[index + 1 :]), chance

    def _struck(self, before: _Standing, effect: TargetOdds) -> tuple[float, _Standing]:
        """The chance that it stands after one more attack, and how it is then. Like attacks share it."""
        who, damage = self._state.who(effect.who), effect.damage or {0: 1.0}
        lands: dict[str | None, float] = {None: 1 if effect.chance is None else effect.chance}
        lands |= effect.conditions.items()
        if (key := (before, who.id, *damage.items(), *lands.items())) not in self._after:
            enough = who.hp + who.temp if who.hp else limits.NUMBER
            totals = {
                total: chance
                for total, chance in added(before.damage, damage, enough).items()
                if total < enough
            }
            stands = sum(totals.values()) or _NEGLIGIBLE
            spared = {
                what: before.spared.get(what, 1) * (1 - lands.get(what, 0)) / stands
                for what in (*before.spared, *lands)
            }
            self._after[key] = (
                stands,
                _Standing({total: chance / stands for total, chance in totals.items()}, spared),
            )
        return self._after[key]

    def _sum_up(self, index: int, ended: Sequence[tuple[_Targets, float]]) -> TargetOdds:
        who = self._ids[index]
        standing = [(one, share) for targets, share in ended if (one := targets[index])]

        def chance_of(what: str | None) -> float:
            return 1 - sum([share * one.spared.get(what, 1) for one, share in standing])

        known = self._known.get(who, TargetOdds(who, chance=0))
        labels = dict.fromkeys(
            (*known.conditions, *(what for one, _ in standing for what in one.spared if what))
        )
        return evolve(
            known,
            chance=None if known.chance is None else chance_of(None),
            damage=None,
            mean_damage=self._damage[who],
            down=sum([share for targets, share in ended if targets[index] is None]),
            conditions={label: chance_of(label) for label in labels},
        )
