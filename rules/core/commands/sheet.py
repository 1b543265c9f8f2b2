"""The numbers and notes on a sheet, and changing them."""

from collections.abc import Iterable, Sequence

from rules import limits
from rules.core.commands.health import RESISTANCES, resistance_params
from rules.core.mechanics import initiative
from rules.core.mechanics.amounts import roll_amount, score_of
from rules.core.mechanics.health import hurt
from rules.core.mechanics.values import full_health
from rules.core.model.combatant import SIDES, Combatant
from rules.core.model.command import Command
from rules.core.model.events import (
    AboutSet,
    ArrivalSet,
    InitiativeSet,
    ResistancesSet,
    Rolled,
    SheetSet,
    TempSet,
)
from rules.core.model.state import State
from rules.core.protocol.action import Action
from rules.core.protocol.keys import Field, Track
from rules.core.protocol.plan import Plan
from rules.core.protocol.system import hooks_of, system_of
from rules.core.protocol.transaction import Transaction
from rules.core.syntax.common import FORCE, GROUP, ROLL, SHEET, forbid
from rules.core.syntax.numbers import Amount, DiceText, Number
from rules.core.syntax.param import Params
from rules.core.syntax.words import Choice, Flag, Notes, Sentence
from rules.dice.typed_faces import ROLL_SLOT
from rules.text import Refusal, Text, Word, dice_text, listing, msg

SET = Word("set", "задать")
# The initiative totals that one command has rolled so far, by mob or else by combatant.
SharedRolls = dict[str | int, int]


def _sides_in_use(state: State, who: Combatant | None) -> Iterable[str]:
    return dict.fromkeys(other.side for other in state.combatants.values())


SIDE = Choice(
    Word("side", "сторона"),
    msg("party, foes, allies, neutral, or a side of your own"),
    SIDES,
    title=msg("Side"),
    known=_sides_in_use,
    open=True,
)
HP = Amount(
    Word("hp", "хп", ("оз", "здоровье")),
    msg("maximum hit points"),
    1,
    takes_dice=True,
    title=msg("Hit points"),
)
WOUNDS = Amount(Word("wounds", "раны"), msg("hit points already lost"), title=msg("Wounds"))
INIT = DiceText(
    Word("init", "иниц", ("инициатива",), prose="инициатива"),
    msg("initiative, as a number or as dice to roll for each fight"),
    title=msg("Initiative"),
)
ONCE = Flag(
    Word("once", "однажды"),
    msg("the initiative dice are rolled now, and that number stays on the sheet"),
    title=msg("Roll initiative only once"),
    rare=True,
)
ARRIVES = Number(
    Word("arrives", "прибытие"),
    msg("it is a reserve that enters as this round starts"),
    1,
    title=msg("Arrives in round"),
)
_NEW_ARRIVAL = ARRIVES.but(
    hint=msg("the round in which it enters, or 0 to wait in reserve"), low=0, rare=True
)
TEMP = Amount(
    Word("temp", "временные"), msg("temporary hit points"), title=msg("Temporary hit points"), rare=True
)
ABOUT = Notes(
    Word("about", "заметки"), msg("notes, which the players never see"), title=msg("Notes"), rare=True
)
ABOUT_LINE = Sentence(
    Word("text", "текст"), msg("anything; the players never see it"), title=msg("Text")
).leading()


def sheet_params(
    fields: Sequence[Field], lasting_tracks: Sequence[Track[int]], types: tuple[Word, ...]
) -> Params:
    tracks = (track.param for track in lasting_tracks if track.param)
    return (
        SIDE,
        HP,
        WOUNDS,
        INIT,
        *(one.param for one in fields),
        ONCE,
        ABOUT,
        TEMP,
        *resistance_params(types),
        *tracks,
    )


def typed_initiative(who: Combatant, otherwise: int) -> int:
    """Return the initiative that `init=` gave, or `otherwise` if it gave none or is not rolled yet."""
    if who.init_total is not None:
        return who.init_total
    return otherwise if who.init_dice else who.fields.get(INIT.id, otherwise)


def initiative_text(who: Combatant, otherwise: int) -> Text:
    if who.init_dice is None:
        return typed_initiative(who, otherwise)
    dice = dice_text(who.init_dice)
    return dice if who.init_total is None else listing([who.init_total, " (", dice, ")"], "")


def remark_on_side(tx: Transaction, command: Command) -> None:
    """Warn that a new side is against everyone, which is easily not what was meant."""
    side = SIDE.get(command)
    if side and side not in (*(word.id for word in SIDES), *_sides_in_use(tx.state, None)):
        tx.remarks.append(
            msg("The new side “{side}” is against all others. The party's friends are “allies”.", side=side)
        )


def change_sheet(tx: Transaction, command: Command, who: Combatant, rolled: SharedRolls) -> None:
    """Give `who` the numbers in a command."""
    system, changed = system_of(tx.state), {}
    for one in system.fields:
        if (value := _number(tx.state, command, one.id, who.fields.get(one.id, 0))) is not None:
            changed[one.id] = value
    cleared = tuple(one.id for one in system.fields if one.param.get(command) == "" and one.id in who.fields)
    hit_points = system.actions[command.verb].param(HP.id)
    if isinstance(hit_points, Amount) and (dice := hit_points.dice(command, who.max_hp)):
        total = roll_amount(tx, dice, ROLL_SLOT, "hp", who.id)
        changed[HP.id] = min(max(1, total), HP.high) if dice.rolls else HP.checked(total)
    if INIT.given(command):
        changed |= _set_initiative(tx, command, who, rolled)
    elif ONCE.of(command):
        raise Refusal(msg("“once” is for initiative dice. Add init= too."))
    max_hp = full_health(
        tx.state, {key: value for key, value in {**who.fields, **changed}.items() if key not in cleared}
    )
    wounds = _number(tx.state, command, WOUNDS.id, who.max_hp - who.hp)
    if wounds is None:
        wounds = min(max_hp, who.max_hp - who.hp)
        if who.hp and wounds == max_hp:
            problem = msg(
                "{name} has {wounds} wounds, so a maximum of {max_hp} would bring it down. Give wounds= too.",
                name=who.name,
                wounds=who.max_hp - who.hp,
                max_hp=max_hp,
            )
            forbid(command, problem)
    if changed or cleared or any(one.given(command) for one in (SIDE, WOUNDS)):
        tx.emit(
            SheetSet(who.id, SIDE.get(command, who.side), changed, wounded(max_hp, wounds), max_hp, cleared)
        )


def _set_initiative(tx: Transaction, command: Command, who: Combatant, rolled: SharedRolls) -> dict[str, int]:
    """Apply `init=`. Dice stay on the sheet with any typed face, and a number is returned as a field."""
    dice, sharers = INIT.dice(command), who.mob or who.id
    stays = dice.rolls and not ONCE.of(command)
    if sharers not in rolled:
        if not stays or (tx.state.fight.round and who.present):
            rolled[sharers] = roll_amount(tx, dice, ROLL_SLOT, initiative.PURPOSE, who.id)
        elif draw := tx.roller.given(dice, ROLL_SLOT, initiative.PURPOSE, who.id):
            tx.emit(Rolled(initiative.PURPOSE, score := score_of(dice, draw), who.id))
            rolled[sharers] = score.total
    if stays:
        tx.emit(InitiativeSet(who.id, str(dice), rolled.get(sharers)))
        return {}
    if who.init_dice or who.init_total is not None:
        tx.emit(InitiativeSet(who.id, quiet=True))
    return {INIT.id: rolled[sharers]}


def _set_arrival(tx: Transaction, who: Combatant, in_round: int) -> None:
    if who.out or (who.present and tx.state.fight.round):
        raise Refusal(msg("{name} is not waiting to enter the fight.", name=who.name))
    if in_round:
        require_later_round(tx.state, in_round)
    if in_round or who.reserve:
        tx.emit(ArrivalSet(who.id, in_round or None))


def require_later_round(state: State, in_round: int) -> None:
    if in_round <= state.fight.round:
        raise Refusal(
            msg("Round {round} has already begun. Name a later one, or leave arrives= out.", round=in_round)
        )


def set_extras(tx: Transaction, command: Command, who: Combatant) -> None:
    """Give `who` the notes, temporary points, resistances and lasting tracks in a command."""
    if (about := ABOUT.get(command, who.about)) != who.about:
        _set_about(tx, who.id, about)
    if (temp := _number(tx.state, command, TEMP.id, who.temp)) is not None:
        tx.emit(TempSet(who.id, temp))
    if any(one.given(command) for one in RESISTANCES):
        tx.emit(ResistancesSet(who.id, *(one.get(command, getattr(who, one.id)) for one in RESISTANCES)))
    for track in system_of(tx.state).lasting_tracks:
        if track.param and (value := _number(tx.state, command, track.param.id, track.of(who))) is not None:
            tx.set_tracks(who.id, {track: value})


def follow_the_health_rule(tx: Transaction) -> None:
    """Work out everyone's maximum again after a change of rules. Wounds stay, but bring nobody down."""
    for who in tx.state.combatants.values():
        if (max_hp := full_health(tx.state, who.fields)) != who.max_hp:
            tx.emit(SheetSet(who.id, who.side, {}, who.hp and max(1, who.hp + max_hp - who.max_hp), max_hp))


def wounded(max_hp: int, wounds: int) -> int:
    if wounds > max_hp:
        raise Refusal(msg("Wounds cannot exceed the maximum hit points, {max_hp}.", max_hp=max_hp))
    return max_hp - wounds


def set_sheet(tx: Transaction, command: Command, plan: Plan) -> None:
    given = command.args.keys() - {GROUP.id, FORCE.id}
    if not given:
        raise Refusal(msg("Say what to set, such as hp=12."))
    system, rolled = system_of(tx.state), SharedRolls()
    changes_numbers = not given.isdisjoint(
        (SIDE.id, HP.id, WOUNDS.id, INIT.id, ONCE.id, *(one.id for one in system.fields))
    )
    remark_on_side(tx, command)
    for who in GROUP.among(tx.state, command):
        if changes_numbers:
            change_sheet(tx, command, who, rolled)
        set_extras(tx, command, who)
        if ARRIVES.given(command):
            _set_arrival(tx, who, ARRIVES.of(command))
        hooks_of(tx.state).sheet_changed(tx, who)
        if tx.who(who.id).hp < who.hp:
            hurt(tx, who.id)


def add_note(tx: Transaction, command: Command, plan: Plan) -> None:
    for who in GROUP.among(tx.state, command):
        _set_about(tx, who.id, "\n".join(filter(None, (who.about, ABOUT_LINE.of(command)))))


def _number(state: State, command: Command, key: str, current: int) -> int | None:
    """Work out what a command makes of one of a sheet's numbers. It is None if that is not given."""
    param = system_of(state).actions[command.verb].param(key)
    return param.number(command, current) if isinstance(param, Amount) else None


def _set_about(tx: Transaction, who: int, about: str) -> None:
    if len(about) > limits.NOTES_LENGTH:
        raise Refusal(msg("A sheet's notes can have at most {limit} letters.", limit=limits.NOTES_LENGTH))
    tx.emit(AboutSet(who, about))


def rows(sheet: Params) -> tuple[Action, ...]:
    changing = (one.but(takes_changes=True) if isinstance(one, Amount) else one for one in sheet)
    return (
        Action(
            SET,
            SHEET,
            msg("Change a sheet"),
            (GROUP, *changing, _NEW_ARRIVAL, ROLL.but(rare=True), FORCE),
            handler=set_sheet,
        ),
        Action(
            Word("about", "описание"),
            SHEET,
            msg("Add a line to a sheet's notes"),
            (GROUP, ABOUT_LINE),
            handler=add_note,
        ),
    )
