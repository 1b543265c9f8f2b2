"""The list of a hero's actions, and the target that they are listed for."""

from collections.abc import Mapping
from itertools import groupby

from attrs import define, frozen

from rules.core.analysis.offers import Offer
from rules.core.commands.turns import NEXT
from rules.core.mechanics.moves import TO
from rules.core.model.combatant import Combatant
from rules.core.model.command import Command
from rules.core.protocol.action import Actor
from rules.core.syntax.param import Scope
from rules.core.syntax.words import Listed
from rules.text import Text
from tracker.players.hero import HeroWorld
from tracker.players.outlook import Outlook
from tracker.web.fields import fields_of, lacks_a_goal


@frozen
class MenuRow:
    name: Text
    cost: Text
    # Why it cannot be done as it stands.
    obstacle: Text
    # What its form opens with.
    fields: Mapping[str, str]


@define
class Sights:
    """Remembers a hero's target: a standing foe until it is gone, and anyone else for one turn."""

    foe: int | None = None
    # With the round, and whether it was the hero's turn.
    other: tuple[int, int, bool] | None = None

    def take(self, world: HeroWorld, who: Combatant) -> None:
        if _is_standing_foe(who):
            self.foe, self.other = who.id, None
        else:
            self.other = who.id, world.state.fight.round, world.has_turn

    def target(self, world: HeroWorld) -> Combatant:
        everyone = [who for who, _ in targets(world)]
        for who in everyone:
            if self.other == (who.id, world.state.fight.round, world.has_turn):
                return who
        foes = list(filter(_is_standing_foe, everyone)) or [world.hero]
        foe = next((who for who in foes if who.id == self.foe), foes[0])
        if world.has_turn:
            self.foe = foe.id
        return foe


def targets(world: HeroWorld) -> list[tuple[Combatant, int | None]]:
    """List whom a hero can aim at, with their distances: foes before friends, and the nearest first."""
    others = [(who, world.distance_to(who)) for who in world.others]
    others.sort(key=lambda pair: (pair[0].in_party, pair[0].down, pair[1] or 0))
    return [*others, (world.hero, None)]


def menu(world: HeroWorld, target: Combatant) -> list[MenuRow]:
    """List a hero's actions: attacks in the sheet's order, moves, the rest, and then what is barred."""
    rows: list[Offer] = []
    for _, run in groupby(world.offers(target), key=lambda offer: offer.command.verb):
        first, *others = offers = list(run)
        action = world.action_of(first.command)
        if action.actor is Actor.ASIDE and others:
            # Such as the ways to spend Luck, which would fill the screen all through the others' turns.
            shared = {
                key: value
                for key, value in first.command.args.items()
                if all(one.command.args.get(key) == value for one in others)
            }
            rows += [world.weigh(action.command(shared))] * any(not one.refusal for one in offers)
        elif action.deed or action.variants:
            rows += offers
        elif action is not NEXT and not first.refusal and _has_choices(world, first.command):
            rows.append(first)
    rows.sort(key=lambda offer: _place(world, offer))
    return sorted((_row(world, offer) for offer in rows), key=lambda row: bool(row.obstacle))


def reactions(world: HeroWorld, target: Combatant) -> list[MenuRow]:
    return [_row(world, offer) for offer in world.reactions(target)]


def ending(world: HeroWorld) -> Outlook | None:
    """Give the outlook of ending the hero's turn, while it has one."""
    return Outlook(world, world.weigh(NEXT.command())) if world.has_turn else None


def _row(world: HeroWorld, offer: Offer) -> MenuRow:
    if lacks_a_goal(world, offer.command):
        offer = Offer(offer.command, complete=False)
    outlook, obstacle = Outlook(world, offer), offer.refusal.brief if offer.refusal else ""
    return MenuRow(outlook.name, outlook.cost, obstacle, fields_of(world, offer.command))


def _place(world: HeroWorld, offer: Offer) -> tuple[int, int]:
    action, labels = world.action_of(offer.command), [entry.label for entry in world.hero.entries]
    if offer.plan and (ability := offer.plan.ability):
        return 0, labels.index(ability.label) if ability.label in labels else len(labels)
    return (1 if action.param(TO.id) is TO else 2 if action.deed else 3), 0


def _has_choices(world: HeroWorld, command: Command) -> bool:
    """Whether there is something to pick wherever a pick is needed, such as a thing to hand over."""
    needed = (one for one in world.action_of(command).params if one.is_missing(command.args))
    return all(list(one.options(Scope(world.state, world.hero))) for one in needed if isinstance(one, Listed))


def _is_standing_foe(who: Combatant) -> bool:
    return not who.in_party and not who.down
