"""The commands that change the rules: `define`, `undefine`, `rule` and `book`."""

from collections.abc import Mapping, Sequence
from typing import Any

from attrs import evolve, field, frozen

from rules.core.commands import conditions
from rules.core.commands.gear import USED, give_ability
from rules.core.commands.health import RESISTANCES
from rules.core.commands.items import REFILL
from rules.core.commands.sheet import follow_the_health_rule
from rules.core.definitions import keys
from rules.core.definitions.checking import BadDefinition, check_own_actions, check_rules, users_of
from rules.core.definitions.recipes import recipes_from, recipes_of, verb_for
from rules.core.mechanics.values import FORMULA
from rules.core.model.abilities import OwnAction, own_definitions
from rules.core.model.command import Args, Command
from rules.core.model.definitions import (
    ACTION_KIND,
    CONDITION_KIND,
    FIELD_KIND,
    POOL_KIND,
    TYPE_KIND,
    Definition,
    Definitions,
)
from rules.core.model.entries import NEVER
from rules.core.model.events import Defined, RuleSet, Undefined
from rules.core.protocol.action import Action
from rules.core.protocol.keys import HouseRule
from rules.core.protocol.plan import Plan
from rules.core.protocol.system import system_of
from rules.core.protocol.transaction import Transaction
from rules.core.syntax.combatants import Group
from rules.core.syntax.common import GROUP, LABEL, SHEET
from rules.core.syntax.formulas import FormulaText
from rules.core.syntax.param import Extent, Param, Params, Scope
from rules.core.syntax.suggestions import some_of, with_advice
from rules.core.syntax.tokens import Token
from rules.core.syntax.words import Choice, FilePath, Flag, Name, Reference
from rules.text import Message, Refusal, Word, captioned, keyword_for, msg

RULES = msg("Own rules")
DEFINE = Word("define", "определить", ("завести",))
RULE = Word("rule", "правило")
BOOK = Word("book", "книга")
UNDEFINE = Word("undefine", "забыть")
NAME = Name(Word("name", "имя"), msg("what it is called"), title=msg("Name")).leading()
VALUE = FormulaText(Word(FORMULA, "формула"), msg("a number or a formula"), title=msg("Formula"))
SIGN = Name(
    Word("sign", "знак"),
    msg("what stands for its name on the board, such as ✓"),
    title=msg("Sign"),
    rare=True,
)
BADGE = Flag(
    Word("badge", "значок"),
    msg("it is shown beside the name on the board, unless it is 0"),
    title=msg("On the board"),
    excludes=(keys.HIDDEN,),
    rare=True,
)
SHEET_ONLY = Flag(
    Word("sheet-only", "только-в-листе"),
    msg("it is left out of the board's status panel"),
    title=msg("On the sheet only"),
    excludes=(keys.HIDDEN, BADGE),
    rare=True,
)
FOR = Group(
    Word("for", "для"), msg("the sheets whose own it is, if it is not everyone's"), title=msg("Only for")
)
RULE_NAME = Choice(Word("name", "имя"), msg("a house rule"), title=msg("Rule")).leading()
BOOK_FILE = FilePath(Word("file", "файл"), msg("a book of rules"), title=msg("File")).leading()
# It is never typed: each part of a `book` has the number of its line here.
LINE = "line"


def kind_of(command: Command) -> str | None:
    """Give the kind that a `define` command makes, or None for any other command."""
    verb, _, kind = command.verb.partition(" ")
    return kind if verb == DEFINE.id else None


def definition_in(command: Command) -> Definition:
    """Read the definition in a `define`. A name that will be an option or a verb gets hyphens for spaces."""
    kind, name = kind_of(command) or "", NAME.of(command)
    is_typed_bare = kind in (FIELD_KIND.id, POOL_KIND.id, ACTION_KIND.id)
    return Definition(
        kind, name.replace(" ", "-") if is_typed_bare else name, command.without(NAME.id, FOR.id, LINE).args
    )


def command_making(definition: Definition) -> Command:
    return Command(f"{DEFINE.id} {definition.kind}", {**NAME.to(definition.name), **definition.args})


def defined_by(command: Command, definitions: Definitions) -> Definition:
    """Read a `define`. One that replaces another keeps the name as it was first spelt, which sheets store."""
    new = definition_in(command)
    if (old := definitions.find(Word(new.kind, ""), new.name)) and old.name != new.name:
        others = [one for one in new.spellings if one != old.name]
        return Definition(new.kind, old.name, {**new.args, **keys.ALSO.to(tuple(dict.fromkeys(others)))})
    return new


def undefined_by(command: Command, definitions: Definitions) -> Definition | None:
    return definitions.find(Word(KIND.of(command), ""), NAME.of(command))


def _change(tx: Transaction, command: Command) -> str:
    """Make the change of a book's line, unchecked, and return the key of what it changed."""
    if command.verb == UNDEFINE.id:
        # A book may be applied twice, so what is gone already is no mistake.
        if gone := undefined_by(command, tx.state.definitions):
            tx.emit(Undefined(gone))
        return ""
    if command.verb == RULE.id:
        rule = system_of(tx.state).house_rules[RULE_NAME.of(command)]
        if rule.before_start_only and tx.state.fight.round and rule.of(tx.state) != RULE_VALUE.of(command):
            raise Refusal(
                msg("The rule “{rule}” cannot change during a fight. “end” it first.", rule=rule.param.word)
            )
        tx.emit(RuleSet(rule.param.id, RULE_VALUE.of(command)))
        return rule.param.id
    new = defined_by(command, tx.state.definitions)
    tx.emit(Defined(new))
    return new.key


def settle_rules(tx: Transaction) -> None:
    check_rules(tx.state)
    follow_the_health_rule(tx)
    _follow_the_counters(tx)


def _follow_the_counters(tx: Transaction) -> None:
    """A sheet counts by its own copy of `uses=` and `recharge=`, which a new definition may have changed."""
    for who in tx.state.combatants.values():
        for old in who.every(OwnAction):
            recipe = recipes_of(tx.state, who).find(old.label)
            if recipe and (recipe.traits.uses, recipe.traits.recharge) != (old.uses, old.recharge):
                new = evolve(old, uses=recipe.traits.uses, recharge=recipe.traits.recharge)
                waits = type(new.recharge) is type(old.recharge)
                tx.give(who.id, new if waits else evolve(new, ready=None), quiet=True)


def define(tx: Transaction, command: Command, plan: Plan) -> None:
    if FOR.given(command):
        own = definition_in(command)
        give_own_action(
            tx, Command("", {**GROUP.to(FOR.of(command)), **LABEL.to(own.name), **own.args}), plan
        )
        return
    _change(tx, command)
    settle_rules(tx)


def set_rule(tx: Transaction, command: Command, plan: Plan) -> None:
    if isinstance(system_of(tx.state).house_rules[_change(tx, command)].param, FormulaText):
        settle_rules(tx)


def give_own_action(tx: Transaction, command: Command, plan: Plan) -> None:
    """Give sheets an action of their own. With no keys, they only count their uses of the book's."""
    name, args = LABEL.of(command).replace(" ", "-"), command.without(GROUP.id, LABEL.id, USED.id).args
    in_the_book = tx.state.definitions.find(ACTION_KIND, name)
    if not args and not in_the_book:
        raise Refusal(msg("Say what “{name}” does, such as damage=d6.", name=name))
    own = Definition(ACTION_KIND.id, in_the_book.name if in_the_book else name, args)
    for who in GROUP.among(tx.state, command):
        others = tuple(one for one in own_definitions(who) if one.key != own.key)
        recipes = recipes_from(tx.state.definitions, (*others, own)) if args else recipes_of(tx.state)
        try:
            traits = recipes.named(own.name).traits
        except Refusal:
            # The action that it is like may come later on the same sheet, which is then checked whole.
            traits = OwnAction(own.name)
        action = evolve(traits, args=args, used=USED.get(command))
        give_ability(tx, command.with_args(GROUP.to((who.id,))), action, checked=False)
        if tx.verb in (command.verb, f"{DEFINE.id} {ACTION_KIND.id}"):
            check_own_actions(tx.state, tx.who(who.id))


def undefine(tx: Transaction, command: Command, plan: Plan) -> None:
    state, typed = tx.state, NAME.of(command)
    kind = keyword_for(KIND.of(command), _kinds(system_of(state).defining_rows))
    assert isinstance(kind, Word)
    if (definition := state.definitions.find(kind, typed)) is None:
        names = (one.name for one in state.definitions.of_kind(kind))
        raise Refusal(with_advice(msg("There is no “{typed}”.", typed=typed), typed, names))
    users, deeds = users_of(state, definition), (*state.fight.deeds, *state.fight.held_deeds)
    if kind is ACTION_KIND and any(deed.verb == verb_for(definition.name) for deed in deeds):
        users.append(msg("this turn"))
    tx.emit(Undefined(definition))
    try:
        settle_rules(tx)
    except BadDefinition as mistake:
        users.append(mistake.name)
    if users:
        problem = msg(
            "“{name}” is still used by: {users}.", name=definition.word.in_prose, users=some_of(users)
        )
        raise Refusal(problem)


def apply_book(tx: Transaction, command: Command, plan: Plan) -> None:
    """Apply a book's lines, and only then check them, so that one may use a name that a later one defines."""
    lines = {_change(tx, part): part.args[LINE] for part in command.parts}
    try:
        settle_rules(tx)
    except BadDefinition as mistake:
        raise on_line(lines[mistake.key], mistake) if mistake.key in lines else mistake from None


def on_line(number: int, refusal: Refusal) -> Refusal:
    return Refusal(captioned(msg("Line {number}", number=number), refusal.reason))


def define_row(kind: Word, summary: Message, *params: Param[Any]) -> Action:
    spellings = tuple(f"{verb} {noun}" for verb in DEFINE.spellings for noun in kind.spellings)
    word = Word(f"{DEFINE.id} {kind.id}", f"{DEFINE.russian} {kind.russian}", spellings)
    return Action(word, RULES, summary, (NAME, *params), handler=define, defined_kind=kind)


_NAMING: Params = (keys.ALSO, keys.HIDDEN)
DEFINING_ROWS = (
    define_row(ACTION_KIND, msg("Define an action"), *keys.ACTION_KEYS, FOR),
    define_row(
        CONDITION_KIND,
        msg("Define a condition"),
        conditions.ROUNDS,
        *(one.but(rare=False) if one.id in ("attacked", "forbids") else one for one in conditions.EFFECTS),
        *RESISTANCES,
        *_NAMING,
    ),
    define_row(
        FIELD_KIND,
        msg("Define a field, a number on every sheet"),
        VALUE.but(hint=msg("its value where none is typed, such as 7 + reflex")).leading(required=False),
        BADGE,
        SIGN.but(needs=(BADGE,)),
        SHEET_ONLY,
        *_NAMING,
    ),
    define_row(
        POOL_KIND,
        msg("Define a pool, a budget that actions spend"),
        VALUE.but(hint=msg("how much there is when it is full")).leading(),
        REFILL.but(choices=tuple(one for one in REFILL.choices if one is not NEVER)),
        BADGE,
        SIGN.but(needs=(BADGE,)),
        *_NAMING,
    ),
    define_row(TYPE_KIND, msg("Define a type of damage"), keys.ALSO),
)
KIND = Choice(Word("kind", "вид"), msg("the kind of definition"), title=msg("Kind")).leading()
OWN_ACTION = Action(
    Word(OwnAction.tag, "своё-действие"),
    SHEET,
    msg("Give a sheet an action of its own"),
    (GROUP, LABEL, *keys.ACTION_KEYS, USED),
    handler=give_own_action,
)


@frozen(eq=False, repr=False, slots=False)
class RuleValue(Param[int | str]):
    """The value in a `rule` command. It is read by the parameter of the rule that was named before it."""

    extent = Extent.REST

    house_rules: Mapping[str, HouseRule[Any]] = field(factory=dict)

    def settled(self, args: Args) -> Param[Any]:
        return self.house_rules[args[RULE_NAME.id]].param if RULE_NAME.id in args else self

    def read(self, token: Token, scope: Scope) -> int | str:
        raise Refusal(msg("Name the rule first."))


RULE_VALUE = RuleValue(Word("value", "значение"), msg("its new value"), title=msg("Value")).leading()


def _kinds(own: Sequence[Action]) -> tuple[Word, ...]:
    return tuple(row.defined_kind for row in (*DEFINING_ROWS, *own) if row.defined_kind)


def rows_of_a_book(house_rules: Mapping[str, HouseRule[Any]], own: Sequence[Action]) -> tuple[Action, ...]:
    """List the commands that a book may hold. `own` define the kinds that only one system has."""
    name = RULE_NAME.but(choices=tuple(rule.param.word for rule in house_rules.values()))
    params = (name, RULE_VALUE.but(house_rules=house_rules))
    defined = Reference(
        NAME.word,
        NAME.hint,
        title=NAME.title,
        known=lambda state, who: [one.name for one in state.definitions.items],
    )
    return (
        Action(RULE, RULES, msg("Set a house rule"), params, handler=set_rule),
        *DEFINING_ROWS,
        *own,
        Action(
            UNDEFINE,
            RULES,
            msg("Take a definition away"),
            (KIND.but(choices=_kinds(own)), defined.leading()),
            handler=undefine,
        ),
    )


def rows(house_rules: Mapping[str, HouseRule[Any]], own: Sequence[Action]) -> tuple[Action, ...]:
    book = Action(BOOK, RULES, msg("Apply a book of rules"), (BOOK_FILE,), handler=apply_book)
    return *rows_of_a_book(house_rules, own), book
