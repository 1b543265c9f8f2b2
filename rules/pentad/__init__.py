"""Pentad: five attributes, skill dice, and a penalty that grows with each action of a turn."""

from functools import partial

from rules.core.analysis.tactic import new_chooser
from rules.core.commands import moving
from rules.core.commands.awards import ATTRIBUTE_AWARD, SKILL_AWARD, award_row
from rules.core.commands.gear import reload_row
from rules.core.commands.items import QUALITY, item_row
from rules.core.commands.misc import act_row
from rules.core.mechanics.order import in_rounds
from rules.core.model.combatant import Combatant
from rules.core.model.entries import Item
from rules.core.protocol.system import FEET, Hooks, System, Vocabulary
from rules.core.protocol.transaction import Transaction
from rules.core.syntax.common import WEIGHT
from rules.pentad import (
    absorption,
    alchemy,
    armour,
    attacks,
    attributes,
    cast,
    checks,
    combos,
    house,
    materials,
    meditation,
    skills,
    spells,
    tactic,
    time,
    turn,
    views,
)
from rules.text import Word, msg

_VOCABULARY = Vocabulary(
    skills=skills.SKILLS,
    damage_types=absorption.DAMAGE_TYPES,
    reasons={
        **{field.id: field.word for field in attributes.FIELDS},
        **{spells.SPELL_LABEL.of(word.id): word.in_prose for word in spells.BOOK_WORDS},
        **{one.spent.id: one.field.word for one in attributes.ATTRIBUTES},
        "untrained": msg("unpractised"),
        "extra-action": msg("extra action"),
        "failed-link": msg("failed link"),
        "armour": msg("armour"),
        "shield": msg("shield"),
        "fatigue": msg("fatigue"),
        "strain": msg("strain"),
        "noise": msg("noise of battle"),
        "energy": msg("energy"),
        "level": msg("level"),
        "bonus": msg("bonus"),
        "floor": msg("to reach 0"),
        "potency": msg("potency"),
        "property": msg("property"),
        "resisted": msg("resisted"),
        alchemy.ABSORBED_LABEL.of("resisted"): msg("resisted"),
        alchemy.ABSORBED_LABEL.of(attributes.FORTITUDE.id): skills.FORTITUDE_SKILL,
    },
    quantities={
        "energy": msg("energy {value}"),
        "levels": msg("levels passed: {value}"),
        "resist": msg("to resist: {value}"),
        "missiles": msg("missiles: {value}"),
        "hours": msg("lasts {value} h"),
        "absorbed": msg("less {label} {value}"),
        "dose": msg("a dose of {label}"),
        "shield": msg("shield {value}"),
        "strain": msg("strain {value}"),
        "fatigue": msg("fatigue {value}"),
        "spent": msg("{label} spent: {value}"),
        "doses": msg("doses left: {value}"),
        "armour-penalty": msg("all armour: penalty −{value}"),
        "combo-link": msg("combo link {value}"),
        "combo-complete": msg("the combo is complete"),
        "combo-broken": msg("the combo is broken"),
        "combo-ended": msg("a vital link failed, and the combo ends"),
    },
    results=("energy", "levels", "resist", "hours"),
    usual_damage_type=absorption.WEAPON.id,
    purposes={"fatigue": msg("for fatigue")},
    time={
        time.WAIT.id: msg("{hours} h awake"),
        time.REST.id: msg("{hours} h of rest"),
        time.SLEEP.id: msg("{hours} h of sleep"),
    },
    public_quantities={"dose": msg("takes a dose")},
    untold_at_zero=("hours",),
)
_AWARDS = (ATTRIBUTE_AWARD, attributes.PARAMETER_AWARD, SKILL_AWARD)
_ROWS = (
    *skills.ROWS,
    *attacks.ROWS,
    *armour.ROWS,
    spells.LEARN,
    item_row(WEIGHT.but(rare=False), QUALITY),
    award_row(*_AWARDS),
    cast.CAST,
    reload_row(turn.price, turn.ACTING),
    turn.MOVE,
    combos.COMBO,
    meditation.MEDITATE,
    *checks.ROWS,
    *alchemy.ROWS,
    *time.ROWS,
    act_row(turn.price, turn.ACTING),
)
_ENTRY_KINDS = (
    skills.Skill,
    skills.Bundle,
    attacks.PentadWeapon,
    armour.Armour,
    spells.Spell,
    Item,
    turn.Combo,
    time.Fatigue,
    alchemy.Brew,
)
_LASTING = (
    spells.STRAIN,
    absorption.SHIELD,
    time.AWAKE,
    *(track for one in attributes.ATTRIBUTES for track in (one.spent, one.drained)),
    *(award.track for award in _AWARDS),
)


def _sheet_changed(tx: Transaction, before: Combatant) -> None:
    attributes.keep_drained_within_spent(tx, before)
    skills.keep_bundles_to_known_skills(tx, before)


BASE = System(
    id="pentad",
    rows=_ROWS,
    house_rules=house.RULES,
    vocabulary=_VOCABULARY,
    scale=FEET,
    fields=attributes.FIELDS,
    lasting_tracks=_LASTING,
    entry_kinds=_ENTRY_KINDS,
    hooks=Hooks(
        price=turn.price,
        actions_in=turn.actions_in,
        skill_check=attacks.defined_check,
        skills=lambda who: {skill.label: skill.rank for skill in who.every(skills.Skill)},
        weapon_range=attacks.farthest,
        initiative=attributes.initiative,
        scheduler=in_rounds,
        afford=turn.afford,
        settle=combos.settle,
        absorb=absorption.absorb,
        rolled=skills.learn_from,
        ways_to_close_in=moving.ways_to_close_in,
        turn_began=meditation.complete,
        turn_ended=combos.close,
        fight_ended=meditation.on_fight_end,
        hurt=turn.disturb,
        leaving=meditation.on_leaving,
        sheet_changed=_sheet_changed,
    ),
    views=views.VIEWS,
    tactic=partial(new_chooser, tactic.STYLE),
    tactic_notes=tactic.NOTES,
    camp=time.CAMP,
    acting=turn.ACTING,
    defining_rows=(materials.DEFINE_MATERIAL,),
    figures={Word("table_health", "здоровье_по_таблице"): lambda state, who: attributes.max_hp(who.fields)},
)
