"""What a hero is told when it is asked for a die in the middle of a step, such as a mob's attack."""

from rules.core.analysis.offers import weigh
from rules.core.definitions.effects import FOLLOWS
from rules.core.definitions.recipes import verb_for
from rules.core.model.command import Command
from rules.core.model.events import Acted, Event
from rules.core.model.labels import split_label
from rules.core.protocol.transaction import Transaction
from rules.dice.roller import DieNeeded
from rules.text import Text, dotted, listing, msg
from tracker.players.knowledge import Knowledge
from tracker.players.log import log_lines
from tracker.players.news import Witness


def die_story(knowledge: Knowledge, command: Command, need: DieNeeded) -> list[Text] | None:
    """The action that the die is for, which of how many that is, and how the last one went.

    None if it is for a trigger that the players may not know of.
    """
    if not isinstance(tx := need.interrupted, Transaction):
        return []
    actions: list[tuple[Acted, list[Event]]] = []
    for event in tx.events:
        if isinstance(event, Acted) and event.trigger != FOLLOWS:
            actions.append((event, []))
        if actions:
            actions[-1][1].append(event)
    own = [(deed, events) for deed, events in actions if need.who in (deed.who, *deed.targets)]
    if not own or own[-1][0] is not actions[-1][0]:
        return []
    seen = set(filter(knowledge.sees, tx.state.combatants))
    witness = Witness(knowledge.history.state, tx.state, seen, seen, knowledge.names)
    if verb_for(split_label(need.purpose)[1] or "") == own[-1][0].verb and not witness.notices(own[-1][0]):
        return None
    *last, now = (listing(line.text for line in log_lines(witness.phrases(one))) for _, one in own[-2:])
    # A count that took in the unseen would say whose mob they are in.
    planned = weigh(knowledge.history.state, command).steps if knowledge.sees(own[-1][0].who) else ()
    at_the_hero = [one for one in planned if any(effect.target == need.who for effect in one.plan.effects)]
    count = sum(knowledge.sees(one.command.actor) for one in at_the_hero)
    number = sum(knowledge.sees(deed.who) for deed, _ in own)
    which = msg("{left} of {all}", left=number, all=count) if count >= max(2, number) else ""
    return [dotted(now, which), *(msg("Before that: {what}", what=one) for one in last)]
