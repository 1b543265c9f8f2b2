"""Tempo: a turn is a budget of Speed, and every action has its price."""

from rules.core.commands import action_table
from rules.core.commands.misc import act_row
from rules.core.protocol.system import System, Vocabulary
from rules.tempo import (
    budget,
    checks,
    house,
    luck,
    melee,
    movement,
    sheet,
    shots,
    stance,
    tactic,
    ticks,
    views,
)
from rules.text import msg

_VOCABULARY = Vocabulary(
    skills=sheet.SKILLS,
    conditions=stance.CONDITIONS,
    reasons={
        **views.ABBREVIATIONS,
        **{param.id: param.word for param in shots.FLAGS},
        **{word.id: word for word in (sheet.LUCK, sheet.SIZE, sheet.BLUNT)},
        **luck.USES,
        "aim": msg("aim"),
        "charge": msg("charged"),
    },
    figures={
        "aim": msg("aim +{value}"),
        "debt": msg("owes {value}"),
        "luck_spent": msg("Luck spent: {value}"),
        "relief": msg("difficulty −{value} for the side"),
        # A group effect that serves one skill is the only figure kept by skill.
        "skill": msg("difficulty −{value} for the side: {label}"),
        "luck-back": msg("Luck back: {value}"),
    },
    untold_at_zero=("aim", "debt", "luck_spent"),
)
_ROWS = (
    *sheet.ROWS,
    *melee.ROWS,
    *shots.ROWS,
    *movement.ROWS,
    *luck.ROWS,
    *checks.ROWS,
    act_row(budget.plan_act, budget.ACTING_UNARMED),
)
_ENTRY_KINDS = (sheet.Skill, sheet.TempoWeapon, luck.Boon)

SYSTEM = System(
    id="tempo",
    title=msg("Tempo"),
    about=msg("eight attributes, d10 checks, and a budget of Speed for each turn"),
    actions=action_table(_ROWS, _VOCABULARY, house.RULES, sheet.FIELDS, _ENTRY_KINDS),
    house_rules=house.RULES,
    vocabulary=_VOCABULARY,
    max_hp=lambda fields: sheet.DEFAULT_HP,
    initiative=house.initiative,
    default_fields=sheet.DEFAULT_FIELDS,
    entry_kinds=_ENTRY_KINDS,
    scheduler=ticks.scheduler,
    afford=budget.afford,
    settle=budget.settle,
    turn_began=budget.collect_debt,
    turn_ended=stance.on_turn_end,
    fight_ended=stance.on_fight_end,
    hurt=stance.on_hurt,
    leaving=stance.on_leaving,
    sheet_changed=luck.keep_within_maximum,
    figures=views.figures,
    problems=sheet.problems,
    turn_lines=views.turn_lines,
    status_lines=views.status_lines,
    sheet_lines=views.sheet_lines,
    badges=views.badges,
    spending=views.spending,
    time_after=ticks.time_after,
    tactic=tactic.Greedy,
    tactic_notes=tactic.NOTES,
)
