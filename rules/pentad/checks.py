"""Plain checks, influence, and crafting."""

from collections.abc import Iterable
from itertools import count

from rules import limits
from rules.core.commands.items import QUALITY
from rules.core.engine.resolve import roll_plan
from rules.core.mechanics.targets import only_target
from rules.core.mechanics.values import whole_rule
from rules.core.model.combatant import Combatant
from rules.core.model.command import Command
from rules.core.model.entries import Item
from rules.core.model.events import Checked
from rules.core.model.labels import SKILL_LABEL, TEXT_LABEL
from rules.core.model.state import State
from rules.core.protocol.action import Action, Actor, never_offered
from rules.core.protocol.plan import Check, Plan
from rules.core.protocol.transaction import Transaction
from rules.core.syntax.common import LABEL, MOD, ROLL, ROLLING, TABLE, TARGET, WEIGHT
from rules.core.syntax.words import Flag, NumberOrChoice
from rules.pentad import numbers
from rules.pentad.attributes import CHARISMA, WILL
from rules.pentad.rolls import LADDER, action_check, action_roll
from rules.pentad.skills import INFLUENCE, SKILL
from rules.pentad.turn import ACTING, price
from rules.text import Refusal, Word, fold, msg


def _graded_items(state: State, first: Combatant | None) -> list[Item]:
    """List every item in the encounter that has a quality, beginning with those of `first`."""
    owners = (*([first] if first else []), *state.combatants.values())
    return [item for owner in owners for item in owner.every(Item) if item.quality is not None]


def _graded_labels(state: State, who: Combatant | None) -> Iterable[str]:
    return dict.fromkeys(item.label for item in _graded_items(state, who))


DC = NumberOrChoice(
    Word("dc", "сложность", ("сложн",)),
    msg("the number to beat, a step of the ladder, or an item whose quality it is"),
    tuple(LADDER),
    title=msg("Difficulty"),
    known=_graded_labels,
    low=-limits.NUMBER,
)
SOCIAL = Flag(Word("social", "социальная", ("социальный",)), msg("Charisma adds to it"), title=msg("Social"))
PHYSICAL = Flag(
    Word("physical", "физическая", ("физический",)), msg("armour hinders it"), title=msg("Physical")
)


def plan_check(state: State, command: Command) -> Plan:
    actor, skill = state.who(command.actor), SKILL.of(command)
    terms = [CHARISMA.term(actor)] if SOCIAL.of(command) else []
    roll = action_roll(state, command, skill, *terms, physical=PHYSICAL.of(command))
    typed = DC.get(command, whole_rule(state, numbers.DIFFICULTY, actor))
    check = action_check(state, command, roll, ("difficulty", _difficulty(state, actor, typed)))
    return Plan(price(state, command), SKILL_LABEL.of(skill), check=check)


def _difficulty(state: State, actor: Combatant, typed: int | str) -> int:
    if isinstance(typed, int):
        return typed
    steps = [step for word, step in LADDER.items() if word.id == typed]
    qualities = [item.quality or 0 for item in _graded_items(state, actor) if fold(item.label) == fold(typed)]
    if not steps and not qualities:
        raise Refusal(msg("Nobody has a “{label}” with a quality.", label=typed))
    return (*steps, *qualities)[0]


def plan_influence(state: State, command: Command) -> Plan:
    actor, target = state.who(command.actor), only_target(state, command)
    roll = action_roll(state, command, INFLUENCE.id, CHARISMA.term(actor))
    difficulty = whole_rule(state, numbers.INFLUENCE_DIFFICULTY, actor)
    check = action_check(state, command, roll, ("difficulty", difficulty), WILL.term(target), other=target.id)
    return Plan(price(state, command), target=target.id, check=check)


def plan_craft(state: State, command: Command) -> Plan:
    check = Check("check", action_roll(state, command, SKILL.of(command)), None, ones_complicate=True)
    return Plan(price(state, command), TEXT_LABEL.of(LABEL.of(command)), check=check)


def craft(tx: Transaction, command: Command, plan: Plan) -> None:
    """Roll for a thing and give it to its maker. A second of a kind is numbered, as its quality differs."""

    def make(checked: Checked) -> None:
        maker, stem = tx.who(command.actor), LABEL.of(command)
        labels = (f"{stem} {number}" if number > 1 else stem for number in count(1))
        label = next(one for one in labels if not ((old := maker.find(Item, one)) and old.left))
        limits.check_name(label)
        quality = max(QUALITY.low, min(checked.score.total if checked.score else 0, QUALITY.high))
        tx.give(maker.id, Item(label, weight=WEIGHT.get(command), quality=quality))

    roll_plan(tx, plan, make)


ROWS = (
    Action(
        Word("check", "проверка"),
        TABLE,
        msg("Roll a skill against a difficulty"),
        (SKILL.leading(), DC, SOCIAL, PHYSICAL, *ROLLING, *ACTING),
        title=msg("Skill check"),
        plan=plan_check,
        actor=Actor.ACTS,
        deed=msg("{actor} checks {label}"),
        for_groups=True,
    ),
    Action(
        Word("influence", "влияние", ("повлиять",)),
        TABLE,
        msg("Sway someone, whose Will adds to the difficulty"),
        (TARGET, *ROLLING, *ACTING),
        title=msg("Influence"),
        plan=plan_influence,
        actor=Actor.ACTS,
        deed=msg("{actor} works on {target}"),
    ),
    Action(
        Word("craft", "смастерить", ("изготовить",), prose="изготовление"),
        TABLE,
        msg("Make a thing, whose quality is the total of a check"),
        (LABEL, SKILL.leading(), WEIGHT.but(rare=False), ROLL, MOD, *ACTING),
        title=msg("Craft"),
        plan=plan_craft,
        handler=craft,
        actor=Actor.ACTS,
        deed=msg("{actor} makes {label}"),
        variants=never_offered,
    ),
)
