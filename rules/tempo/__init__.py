"""Tempo: a turn is a budget of Speed, and every action has its price."""

from functools import partial

from rules.core.analysis.tactic import new_chooser
from rules.core.commands.awards import ATTRIBUTE_AWARD, SKILL_AWARD, award_row
from rules.core.commands.gear import reload_row
from rules.core.commands.items import item_row
from rules.core.commands.misc import act_row
from rules.core.model.entries import Item
from rules.core.protocol.system import METRES, Hooks, System, Vocabulary
from rules.tempo import (
    budget,
    checks,
    house,
    luck,
    melee,
    movement,
    numbers,
    sheet,
    shots,
    stance,
    tactic,
    ticks,
    views,
    weapons,
)
from rules.text import msg

_VOCABULARY = Vocabulary(
    skills=sheet.SKILLS,
    reasons={
        **{field.id: short for field, short in views.ABBREVIATIONS.items()},
        **{flag.id: flag.word.in_prose for flag in shots.MODIFIERS},
        **{word.id: word for word in (sheet.LUCK.word, sheet.SIZE.word, weapons.BLUNT.word)},
        **luck.USES,
        stance.AIM.id: msg("aim"),
        "charge": msg("charged"),
    },
    quantities={
        stance.AIM.id: msg("aim +{value}"),
        budget.DEBT.id: msg("owes {value}"),
        luck.SPENT.id: msg("Luck spent: {value}"),
        luck.RELIEF: msg("difficulty −{value} for the side"),
        # A group effect that serves one skill is the only quantity kept by skill.
        "skill": msg("difficulty −{value} for the side: {label}"),
        luck.RETURNED: msg("Luck back: {value}"),
    },
    untold_at_zero=(stance.AIM.id, budget.DEBT.id, luck.SPENT.id),
)
_ROWS = (
    weapons.WEAPON,
    sheet.TRAIN,
    item_row(),
    award_row(ATTRIBUTE_AWARD, SKILL_AWARD),
    *melee.ROWS,
    *shots.ROWS,
    reload_row(partial(budget.listed_price, numbers.RELOAD_COST), budget.ACTING_UNARMED),
    *movement.ROWS,
    *luck.ROWS,
    checks.CHECK,
    act_row(partial(budget.listed_price, numbers.ACT_COST), budget.ACTING_UNARMED),
)
_ENTRY_KINDS = (sheet.Skill, weapons.TempoWeapon, Item, luck.Boon)
_LASTING = (luck.SPENT, ATTRIBUTE_AWARD.track, SKILL_AWARD.track)


BASE = System(
    id="tempo",
    rows=_ROWS,
    house_rules=house.RULES,
    vocabulary=_VOCABULARY,
    scale=METRES,
    fields=sheet.FIELDS,
    lasting_tracks=_LASTING,
    entry_kinds=_ENTRY_KINDS,
    hooks=Hooks(
        price=budget.price_of_a_defined_action,
        skill_check=shots.defined_check,
        skills=lambda who: {skill.label: skill.level for skill in who.every(sheet.Skill)},
        weapon_range=lambda state, who, weapon: None,
        initiative=house.initiative,
        scheduler=ticks.scheduler,
        afford=budget.afford,
        settle=budget.settle,
        rolled=luck.use_up,
        ways_to_close_in=melee.ways_to_close_in,
        turn_began=budget.collect_debt,
        turn_ended=stance.on_turn_end,
        fight_ended=stance.on_fight_end,
        hurt=stance.on_hurt,
        placed=movement.on_placed,
        leaving=stance.on_leaving,
        sheet_changed=luck.keep_within_maximum,
    ),
    views=views.VIEWS,
    tactic=partial(new_chooser, tactic.STYLE),
    tactic_notes=tactic.NOTES,
    camp=luck.CAMP,
    acting=budget.ACTING,
    skill_options=(checks.ATTRIBUTE,),
)
