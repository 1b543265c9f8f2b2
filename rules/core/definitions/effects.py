"""What a defined action does to one target: its roll, and what happens where it lands or does not."""

import re
from collections.abc import Hashable, Iterator, Mapping
from functools import cache, lru_cache, partial
from typing import NamedTuple

from attrs import evolve

from rules import limits
from rules.core.definitions import keys
from rules.core.definitions.recipes import (
    ACTION_NAMES,
    Reads,
    Recipe,
    Recipes,
    formula_of,
    recipes_of,
    too_deep,
)
from rules.core.mechanics import counters
from rules.core.mechanics.conditions import (
    attacked_terms,
    condition_named,
    condition_terms,
    given_by,
    type_named,
)
from rules.core.mechanics.endings import end_condition, untie
from rules.core.mechanics.targets import distance_between, melee_reach
from rules.core.mechanics.values import HP, SheetValues, prefix_of, sheet_key, sheet_names
from rules.core.model.abilities import Ability, Weapon
from rules.core.model.combatant import Combatant
from rules.core.model.command import Command
from rules.core.model.entries import Link
from rules.core.model.events import Acted, Placed, TakenOut, Term
from rules.core.model.geometry import towards
from rules.core.model.labels import TEXT_LABEL
from rules.core.model.memo import Memo
from rules.core.model.moments import LEFT
from rules.core.model.state import State
from rules.core.protocol.keys import TIES, WIN
from rules.core.protocol.plan import (
    Bookkeeping,
    Check,
    Damage,
    Effect,
    FollowUp,
    Healing,
    Outcome,
    Roll,
    Shield,
    nonzero,
)
from rules.core.protocol.system import hooks_of, system_of
from rules.core.protocol.transaction import Transaction
from rules.core.syntax.common import DC, DEAL, HIT, MISS, MOD, verdict_of
from rules.core.syntax.formulas import FormulaText
from rules.dice.formula import Formula, FormulaError, Lookup, Value, name_key
from rules.dice.notation import POOL, Dice, fixed, parse_dice, pool_of
from rules.dice.typed_faces import DMG_SLOT, ROLL_SLOT, VS_SLOT
from rules.text import Word, msg

# In place of a trigger's moment, for the deed of an action that follows another.
FOLLOWS = "then"
_AFTER_THE_ROLL = (keys.DAMAGE, keys.HEAL, keys.TEMP, keys.GAINS, keys.SETS)
_EFFECTS = Memo[Effect]()


class Use(NamedTuple):
    """One use of a defined action, with all that its formulas can read but the target."""

    state: State
    command: Command
    recipe: Recipe
    actor: SheetValues
    weapon: Weapon | None
    # The action's traits, and for the rest its weapon's.
    traits: Ability
    dealt: int = 0
    # For one that follows another: that one's face, the condition that sustains it, and how many came before.
    face: int = 0
    sustained: str | None = None
    depth: int = 0

    def lookup(self, target: SheetValues, face: int | None = None) -> Lookup:
        actor, flags, args = self.actor, self.recipe.flag_ids, self.command.args

        def value(name: str) -> Value:
            word, rest = _parts_of(name)
            if word is None:
                return int(flags[name] in args) if name in flags else actor[name]
            if word is keys.TARGET:
                return target[rest]
            if word is keys.FACE:
                return self.face if face is None else face
            if word is keys.DEALT:
                return self.dealt
            if word is keys.DISTANCE:
                apart = distance_between(actor.who, target.who) or 0
                is_leaving = keys.WHEN.holds(self.recipe.keys, LEFT)
                return min(apart, melee_reach(self.state, self.traits)) if is_leaving else apart
            if self.weapon is None:
                raise FormulaError(msg("“{name}” is made with no weapon.", name=self.recipe.definition.name))
            return parse_dice(self.weapon.dice) if word is keys.WEAPON_DICE else self.weapon.bonus or 0

        return value

    def values_of(self, who: Combatant) -> SheetValues:
        return self.actor if who is self.actor.who else SheetValues(self.state, who)

    def holds(self, key: FormulaText, lookup: Lookup, otherwise: bool = False) -> bool:
        return otherwise if (formula := self.recipe.formula(key)) is None else bool(formula.exact(lookup))

    def explained(self, formula: Formula, lookup: Lookup) -> tuple[Dice, list[Term]]:
        dice, named = formula.explained(lookup)
        return dice, [(self._reason(name), value) for name, value in named if value]

    def _reason(self, name: str) -> str:
        word, rest = _parts_of(name)
        if known := sheet_names(self.state).get(rest):
            return known.word.id
        return word.id if word and word is not keys.TARGET else TEXT_LABEL.of(rest.rpartition(".")[2])


@lru_cache(maxsize=4096)
def _parts_of(name: str) -> tuple[Word | None, str]:
    return (ACTION_NAMES[name], "") if name in ACTION_NAMES else prefix_of(name, [keys.TARGET])


def effect_on(use: Use, target: SheetValues) -> Effect:
    """Work out what a use does to one target. It is remembered, as a forecast asks the same many times."""
    if use.recipe.has(keys.SKILL):
        # A system's own check may look at anything.
        return _effect_on(use, target)
    known = _EFFECTS.get(key := _all_that_bears_on(use, target.who))
    return known[0] if known else _EFFECTS.keep(key, _effect_on(use, target), (use, target))


def _all_that_bears_on(use: Use, target: Combatant) -> Hashable:
    return (
        (use.recipe, id(use.weapon), use.dealt, use.face, use.sustained, use.depth),
        pairing_key(use.state, use.command, use.actor.who, target, use.recipe.effect_reads),
        use.recipe.reads_the_distance and distance_between(use.actor.who, target),
    )


def pairing_key(
    state: State, command: Command, actor: Combatant, target: Combatant, reads: Reads
) -> Hashable:
    """Make a memo's key for a command between two, of whose sheets it `reads` these names."""
    system = system_of(state)
    return (
        (command.verb, *command.args.items(), command.in_turn, actor.id, target.id, id(state.rules)),
        sheet_key(system, state.definitions, reads[0]).of(state, actor),
        sheet_key(system, state.definitions, reads[1]).of(state, target),
    )


def _effect_on(use: Use, target: SheetValues) -> Effect:
    recipe, check = use.recipe, _check(use, target)
    if check is None:
        return _effect(use, target, None, None, use.holds(keys.CRITICAL, use.lookup(target)))
    reads_the_face = recipe.follow_ups or recipe.reads(keys.FACE, *_AFTER_THE_ROLL)
    variant = cache(partial(_effect, use, target, check))
    if not reads_the_face and not recipe.has(keys.CRITICAL):
        return variant(1, False)

    @cache
    def at_face(face: int) -> Effect:
        return variant(face if reads_the_face else 1, use.holds(keys.CRITICAL, use.lookup(target, face)))

    return evolve(variant(1, False), at_face=at_face)


def _check(use: Use, target: SheetValues) -> Check | None:
    recipe, command = use.recipe, use.command
    if not recipe.rolls:
        return None
    lookup, is_save = use.lookup(target), keys.SAVE.given(recipe.keys)
    against = formula_of(DC.of(command)) if DC.given(command) else recipe.formula(keys.AGAINST)
    check = (
        _skill_check(use, target, against)
        if recipe.has(keys.SKILL)
        else _rolled_check(use, target, against, lookup)
    )
    if not (recipe.has(keys.SURE) or recipe.has(keys.FUMBLE)):
        return check

    @cache
    def verdict_at(face: int) -> bool | None:
        lookup = use.lookup(target, face)
        if use.holds(keys.FUMBLE, lookup):
            return is_save
        return not is_save if use.holds(keys.SURE, lookup) else None

    return evolve(check, verdict_at=verdict_at)


def _skill_check(use: Use, target: SheetValues, against: Formula | None) -> Check:
    state, recipe, skill_check = use.state, use.recipe, hooks_of(use.state).skill_check
    if skill_check is None:
        raise FormulaError(msg("These rules have no skills. Use attack= and a field."))
    command = use.command.with_args(DC.to(against.whole(use.lookup(target)))) if against else use.command
    typed, attribute = (
        keys.SKILL.of(recipe.keys),
        sheet_names(state).get(name_key(keys.ATTRIBUTE.get(recipe.keys, ""))),
    )
    skill = next(
        (
            word.id
            for word in system_of(state).vocabulary.skills
            if name_key(typed) in map(name_key, word.spellings)
        ),
        typed,
    )
    terms = [(attribute.word.id, use.actor.number(attribute.word))] if attribute else []
    bonus = use.weapon.to_hit if use.weapon else ()
    return skill_check(state, command, skill, None if target is use.actor else target.who, terms, bonus)


def _rolled_check(use: Use, target: SheetValues, against: Formula | None, lookup: Lookup) -> Check:
    recipe, actor, is_under = use.recipe, use.actor.who, use.recipe.has(keys.UNDER)
    is_save, is_aimed = keys.SAVE.given(recipe.keys), target is not use.actor
    roller, other = (target.who, actor) if is_save else (actor, target.who)
    dice, terms = use.explained(
        recipe.formula(keys.SAVE if is_save else keys.ATTACK) or formula_of(0), lookup
    )
    their_dice, their_terms = use.explained(against or formula_of(0), lookup)
    # Where lower is better, what helps the roll raises the figure.
    (their_terms if is_under else terms).extend(
        [
            *condition_terms(roller),
            *(attacked_terms(other) if is_aimed and not is_save else ()),
            (MOD.id, MOD.get(use.command, 0)),
        ]
    )
    if their_dice.rolls and is_aimed:
        their_terms += [(reason, -mod if is_under else mod) for reason, mod in condition_terms(other)]
    own_slot, their_slot = (VS_SLOT, ROLL_SLOT) if is_save else (ROLL_SLOT, VS_SLOT)
    lands = verdict_of(use.command)
    return Check(
        "save" if is_save else "attack" if is_aimed else "check",
        _roll(dice, terms, "", roller.id, own_slot),
        _roll(their_dice, their_terms, "difficulty", other.id if their_dice.rolls else None, their_slot),
        other.id if is_aimed else None,
        None if lands is None else lands != is_save,
        lands is not None,
        wins_ties=TIES.holds(use.state, WIN),
        under=is_under,
    )


def _roll(dice: Dice, terms: list[Term], reason: str, who: int | None, slot: Word) -> Roll:
    """`reason` is what its plain number is called, if it has no dice."""
    all_terms = nonzero(("" if dice.rolls else reason, dice.constant), *terms)
    if len(dice.sides) == 1 and dice.shape == pool_of(1, dice.sides[0]).shape:
        return Roll(all_terms, dice.sides[0], who, slot=slot)
    return Roll(all_terms, 0, who, slot=slot, dice=dice.plus(-dice.constant) if dice.rolls else None)


def _effect(
    use: Use, target: SheetValues, check: Check | None, face: int | None, is_critical: bool
) -> Effect:
    recipe, lookup = use.recipe, use.lookup(target, face)
    outcomes: list[Outcome] = []
    on_escape: list[Outcome] = []
    if recipe.has(keys.DAMAGE):
        damage = _damage(use, lookup)
        outcomes.append(evolve(damage, dice=_doubled(damage.dice)) if is_critical else damage)
        on_escape += [evolve(damage, halved=True)] if use.traits.half else []
    outcomes += _other_outcomes(use, target.who.id, lookup)
    for key, some in ((keys.THEN, outcomes), (keys.ELSE, on_escape)):
        if name := key.get(recipe.keys):
            some.append(_follow_up(use, target.who.id, name, use.face if face is None else face))
    return Effect(target.who.id, tuple(outcomes), check, tuple(on_escape), is_critical=is_critical)


def _damage(use: Use, lookup: Lookup) -> Damage:
    dice, terms = use.explained(formula_of(keys.DAMAGE.of(use.recipe.keys)), lookup)
    kind = keys.DAMAGE_TYPE.get(use.recipe.keys)
    if kind is None and use.weapon:
        kind = use.weapon.type or system_of(use.state).vocabulary.usual_damage_type
    kind = type_named(use.state, kind) if kind else ""
    return Damage(dice, use.actor.who.id, tuple(terms), type=kind, final=DEAL.get(use.command))


@lru_cache(maxsize=256)
def _doubled(dice: Dice) -> Dice:
    def twice(pool: re.Match[str]) -> str:
        kept = f"{pool['keep']}{2 * int(pool['kept'])}" if pool["keep"] else ""
        return f"{2 * int(pool['count'] or 1)}d{pool['sides']}{'!' * ('!' in pool[0])}{kept}"

    return parse_dice(POOL.sub(twice, str(dice)))


def _other_outcomes(use: Use, target: int, lookup: Lookup) -> Iterator[Outcome]:
    state, recipe, actor = use.state, use.recipe, use.actor.who.id
    for key, kind in ((keys.HEAL, Healing), (keys.TEMP, Shield)):
        dice = formula_of(key.of(recipe.keys)).dice(lookup) if recipe.has(key) else fixed(0)
        if dice.rolls or dice.constant > 0:
            yield kind(dice, actor)
    for label in keys.LIFTS.get(recipe.keys, ()):
        yield Bookkeeping(partial(end_condition, who=target, label=condition_named(state, label).label))
    sustained = use.sustained and Link(actor, condition_named(state, use.sustained).label)
    for condition in given_by(state, use.traits):
        yield evolve(condition, link=sustained) if sustained else condition
    for pairs in (keys.GAINS, keys.SETS):
        if amounts := {name: formula_of(one).whole(lookup) for name, one in pairs.get(recipe.keys, ())}:
            yield Bookkeeping(partial(_count, target, amounts, pairs is keys.GAINS))
    if length := keys.PUSH.get(recipe.keys):
        yield Bookkeeping(partial(_push, actor, target, length))
    if why := keys.OUT.get(recipe.keys):
        yield Bookkeeping(partial(_take_out, target, why))


def _count(who: int, amounts: Mapping[str, int], adds: bool, tx: Transaction) -> None:
    for name, amount in amounts.items():
        counters.set_counter(tx, who, name, amount, adds=adds)


def _push(actor: int, who: int, length: int, tx: Transaction) -> None:
    start, origin = tx.who(who).at, tx.who(actor).at
    if start and origin and start != origin:
        tx.emit(Placed(who, towards(start, origin, -length)))
        hooks_of(tx.state).placed(tx, who)


def _take_out(who: int, why: str, tx: Transaction) -> None:
    untie(tx, who)
    tx.emit(TakenOut(who, why))


def _follow_up(parent: Use, target: int, name: str, face: int) -> FollowUp:
    recipes = recipes_of(parent.state, parent.actor.who)
    recipe = recipes.named(name)
    if parent.depth >= limits.DEFINITION_DEPTH:
        raise too_deep(name)

    def plan(state: State, dealt: int) -> Effect | None:
        command = parent.command.without(HIT.id, MISS.id, DEAL.id, MOD.id, DC.id)
        actor = SheetValues(state, state.who(command.actor))
        use = Use(
            state,
            command,
            recipe,
            actor,
            parent.weapon,
            recipe.traits,
            dealt if parent.recipe.has(keys.DAMAGE) else parent.dealt,
            face,
            parent.sustained,
            parent.depth + 1,
        )
        victim = actor if recipe.has(keys.SELF) else use.values_of(state.who(target))
        if not use.holds(keys.IF, use.lookup(victim), otherwise=True):
            return None
        effect = effect_on(use, victim)
        if recipe.definition.is_hidden and not recipe.rolls:
            return effect
        aimed_at = None if victim is actor else target
        return evolve(effect, announcement=Acted(actor.who.id, recipe.verb, target=aimed_at, trigger=FOLLOWS))

    return FollowUp(plan, *_nature_of_chain(recipes, recipe))


@lru_cache(maxsize=1024)
def _nature_of_chain(recipes: Recipes, first: Recipe) -> tuple[bool, bool, tuple[Word, ...]]:
    """Whether it harms, whether it depends on the damage that came before, and the slots of its dice."""
    chain = recipes.reachable_from(first)
    harms = any(one.has(keys.DAMAGE) and not one.has(keys.SELF) for one in chain)
    slots = tuple(dict.fromkeys(slot for one in chain for slot in _slots_of(one)))
    return harms, any(one.reads(HP) or one.reads(keys.DEALT) for one in chain), slots


def _slots_of(recipe: Recipe) -> Iterator[Word]:
    if recipe.rolls:
        against = str(keys.AGAINST.get(recipe.keys, ""))
        is_opposed = (
            recipe.has(keys.SKILL) or POOL.search(against) or recipe.reads(keys.WEAPON_DICE, keys.AGAINST)
        )
        yield from (ROLL_SLOT, VS_SLOT) if is_opposed else [VS_SLOT if recipe.has(keys.SAVE) else ROLL_SLOT]
    if any(map(recipe.has, (keys.DAMAGE, keys.HEAL, keys.TEMP))):
        yield DMG_SLOT
