"""The numbers and notes on a sheet, and changing them."""

from collections.abc import Iterable, Sequence
from typing import Any

from rules import limits
from rules.core.mechanics.amounts import roll_amount
from rules.core.mechanics.health import hurt
from rules.core.model.combatant import SIDES, Combatant
from rules.core.model.command import Command
from rules.core.model.events import AboutSet, Reported, SheetSet, TempSet
from rules.core.model.labels import LabelKind
from rules.core.model.state import State
from rules.core.protocol.action import Action
from rules.core.protocol.keys import Field, Track, lasting_track
from rules.core.protocol.plan import Plan
from rules.core.protocol.system import hooks_of, system_of
from rules.core.protocol.transaction import Transaction
from rules.core.syntax.common import FORCE, GROUP, ROLL, SHEET, forbid
from rules.core.syntax.numbers import Amount, DiceText, Number
from rules.core.syntax.param import Param, Params
from rules.core.syntax.words import Choice, Notes, Sentence
from rules.dice.typed_faces import ROLL_SLOT
from rules.frozen import frozen
from rules.text import Refusal, Text, Word, msg

SET = Word("set", "задать")
AWARD = Word("award", "наградить")
AWARD_LABEL = LabelKind("award")


def _sides_in_use(state: State, who: Combatant | None) -> Iterable[str]:
    return dict.fromkeys(other.side for other in state.combatants.values())


SIDE = Choice(
    Word("side", "сторона"),
    msg("party, foes, or a side of your own"),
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
    msg("initiative, as a number or dice"),
    title=msg("Initiative"),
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


def sheet_params(fields: Sequence[Field], lasting_tracks: Sequence[Track[int]]) -> Params:
    tracks = (track.param for track in lasting_tracks if track.param)
    return SIDE, HP, WOUNDS, INIT, *(one.param for one in fields), ABOUT, TEMP, *tracks


def typed_initiative(who: Combatant, otherwise: int) -> int:
    """`init=` replaces the number that the system sorts by."""
    return who.fields.get(INIT.id, otherwise)


def change_sheet(tx: Transaction, command: Command, who: Combatant, rolled: dict[str | int, int]) -> None:
    """Give `who` the numbers in a command. `rolled` remembers initiatives, since a mob shares one roll."""
    system, changed = system_of(tx.state), {}
    params = system.actions[command.verb]
    for one in system.fields:
        if (value := _number(params.param(one.id), command, one.of(who))) is not None:
            changed[one.id] = value
    hit_points = params.param(HP.id)
    if isinstance(hit_points, Amount) and (dice := hit_points.dice(command, who.max_hp)):
        total = roll_amount(tx, dice, ROLL_SLOT, "hp", who.id)
        changed[HP.id] = min(max(1, total), HP.high) if dice.rolls else HP.checked(total)
    if INIT.given(command):
        if (sharers := who.mob or who.id) not in rolled:
            rolled[sharers] = roll_amount(tx, INIT.dice(command), ROLL_SLOT, "initiative", who.id)
        changed[INIT.id] = rolled[sharers]
    max_hp = system.full_health({**who.fields, **changed})
    wounds = _number(params.param(WOUNDS.id), command, who.max_hp - who.hp)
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
    tx.emit(SheetSet(who.id, SIDE.get(command, who.side), changed, wounded(max_hp, wounds), max_hp))


def set_extras(tx: Transaction, command: Command, who: Combatant) -> None:
    """The notes, temporary points and lasting tracks in a command."""
    params = system_of(tx.state).actions[command.verb]
    if (about := ABOUT.get(command, who.about)) != who.about:
        _set_about(tx, who.id, about)
    if (temp := _number(params.param(TEMP.id), command, who.temp)) is not None:
        tx.emit(TempSet(who.id, temp))
    for track in system_of(tx.state).lasting_tracks:
        if (
            track.param
            and (value := _number(params.param(track.param.id), command, track.of(who))) is not None
        ):
            tx.set_tracks(who.id, {track: value})


def wounded(max_hp: int, wounds: int) -> int:
    if wounds > max_hp:
        raise Refusal(msg("Wounds cannot exceed the maximum hit points, {max_hp}.", max_hp=max_hp))
    return max_hp - wounds


def set_sheet(tx: Transaction, command: Command, plan: Plan) -> None:
    given = command.args.keys() - {GROUP.id, FORCE.id}
    if not given:
        raise Refusal(msg("Say what to set, such as hp=12."))
    system, rolled = system_of(tx.state), dict[str | int, int]()
    changes_numbers = not given.isdisjoint((SIDE.id, HP.id, WOUNDS.id, INIT.id, *system.default_fields))
    for who in GROUP.among(tx.state, command):
        if changes_numbers:
            change_sheet(tx, command, who, rolled)
        set_extras(tx, command, who)
        hooks_of(tx.state).sheet_changed(tx, who)
        if tx.who(who.id).hp < who.hp:
            hurt(tx, who.id)


def add_note(tx: Transaction, command: Command, plan: Plan) -> None:
    for who in GROUP.among(tx.state, command):
        _set_about(tx, who.id, "\n".join(filter(None, (who.about, ABOUT_LINE.of(command)))))


@frozen
class Award:
    """A kind of point that sheets spend: how `award` names it, and the track that counts those awarded."""

    param: Number
    track: Track[int]

    @classmethod
    def named(cls, word: Word, total: Word, hint: Text) -> "Award":
        track = lasting_track(total.id, total, hint, from_play=False)
        return cls(Number(word, hint, -limits.FIELD, limits.FIELD), track)

    def of(self, who: Combatant) -> int:
        return self.track.of(who)


ATTRIBUTE_AWARD = Award.named(
    Word("attributes", "характеристики"),
    Word("awarded-attributes", "награда-характеристики"),
    msg("attribute points beyond the usual"),
)
SKILL_AWARD = Award.named(
    Word("skills", "навыки"),
    Word("awarded-skills", "награда-навыки"),
    msg("skill points or slots beyond the usual"),
)


def award_row(*awards: Award) -> Action:
    def award(tx: Transaction, command: Command, plan: Plan) -> None:
        given = [one for one in awards if one.param.given(command)]
        if not given:
            raise Refusal(msg("Say what to award, such as attributes=1."))
        for who in GROUP.among(tx.state, command):
            for one in given:
                total = min(max(0, one.of(who) + one.param.of(command)), limits.NUMBER)
                tx.emit(Reported(AWARD_LABEL.of(one.param.id), total - one.of(who), who.id))
                tx.set_tracks(who.id, {one.track: total})

    params: Params = (GROUP, *(one.param for one in awards))
    return Action(AWARD, SHEET, msg("Award points to spend on a sheet"), params, handler=award)


def _number(param: Param[Any] | None, command: Command, current: int) -> int | None:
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
            (GROUP, *changing, ROLL.but(rare=True), FORCE),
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
