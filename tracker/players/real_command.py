"""Turns what a player asks for in a hero's world into the command that does it in the real encounter."""

from attrs import evolve

from rules.core.analysis.offers import Offer, weigh
from rules.core.definitions.actions import is_possible
from rules.core.definitions.recipes import verb_for
from rules.core.model.command import Command
from rules.core.model.entries import Landmark
from rules.core.model.state import State
from rules.core.protocol.plan import FollowUp
from rules.core.protocol.system import system_of
from rules.core.syntax.common import FORCE, TARGET
from rules.core.syntax.places import Place
from rules.dice.typed_faces import DMG_SLOT, SLOTS
from tracker.history.tree import History
from tracker.players.hero import HeroWorld
from tracker.players.knowledge import Knowledge
from tracker.players.landmarks import stem_of
from tracker.players.own_dice import own_dice
from tracker.players.secret_dice import behind_the_screen, completed, tally_of


def real_command(knowledge: Knowledge, world: HeroWorld, asked: Command) -> Command:
    command = _with_points(world.state, asked)
    if _takes_a_lapsed_offer(knowledge, command):
        command = command.with_args(FORCE.to())
    return _with_secret_dice(knowledge.history, world, asked, command)


def _with_points(known: State, command: Command) -> Command:
    """The players number some zones in their own way, so those are given by their places."""
    for param in system_of(known).actions[command.verb].params:
        if isinstance(param, Place) and isinstance(label := param.get(command), str):
            zone = known.find(Landmark, label)
            command = command.with_args(param.to(zone.at)) if zone and stem_of(zone) else command
    return command


def _takes_a_lapsed_offer(knowledge: Knowledge, command: Command) -> bool:
    """Whether a secret step has ended the offer, and nothing else stands in its way."""
    state, target = knowledge.history.state, next(iter(TARGET.ids(command)), None)
    return any(
        (one.by, verb_for(one.action)) == (command.actor, command.verb)
        and (target is None or one.target in (None, target))
        and one not in state.reactions
        and is_possible(state, evolve(one, target=one.target or target))
        for one in knowledge.reactions
    )


def _with_secret_dice(history: History, world: HeroWorld, asked: Command, command: Command) -> Command:
    """The attack's dice come first, since they can change those of the damage."""
    slots = [slot for slot in SLOTS if None not in asked.args.get(slot.id, (None,))]
    expected = own_dice(world.weigh(asked), world.hero) if slots else {}
    thrown = []
    for slot in slots:
        offer = weigh(history.state, command)
        known, real = expected.get(slot.id), own_dice(offer, world.hero).get(slot.id)
        if not (known and offer.plan and known.times == 1 and not known.explodes):
            continue
        faces = asked.args[slot.id]
        if real is None:
            thrown.append((world.hero.id, known.dice.shape, faces))
            command = command.without(slot.id)
            continue
        if known.dice.shape != real.dice.shape:
            thrown.append((world.hero.id, known.dice.shape, faces))
            screen = behind_the_screen(history, world.hero.id, slot.id)
            faces = completed(known.dice, faces, real.dice, screen)
        # A list of dice that are added up would be read as totals, where more dice follow.
        are_all_kept = all(pool.kept == pool.count for pool in real.dice.pools)
        is_total = _has_a_follow_up(offer) and (slot is DMG_SLOT or are_all_kept)
        command = command.with_args({slot.id: (tally_of(real.dice, faces),) if is_total else faces})
    return evolve(command, thrown=tuple(thrown))


def _has_a_follow_up(offer: Offer) -> bool:
    effects = offer.plan.effects if offer.plan else ()
    return any(type(one) is FollowUp for effect in effects for one in (*effect.outcomes, *effect.on_escape))
