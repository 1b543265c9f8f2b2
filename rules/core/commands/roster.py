"""Who is in the encounter: adding, importing, renaming, hiding, taking out and removing."""

from attrs import evolve

from rules import limits
from rules.core.commands.conditions import WHILE
from rules.core.commands.mobs import MOB_FLAG, mob_for
from rules.core.commands.sheet import (
    ARRIVES,
    HP,
    INIT,
    ONCE,
    SIDE,
    WOUNDS,
    SharedRolls,
    change_sheet,
    remark_on_side,
    require_later_round,
    set_extras,
    wounded,
)
from rules.core.engine.decide import run
from rules.core.mechanics import cues
from rules.core.mechanics.copy_names import new_names
from rules.core.mechanics.presence import admit, dismiss
from rules.core.mechanics.seating import next_to_join
from rules.core.mechanics.values import full_health
from rules.core.model.combatant import DEAD, FOES, WAYS_OUT, Combatant
from rules.core.model.command import Command
from rules.core.model.events import Entered, Joined, Left, Renamed, Stocked, TakenOut, VisibilitySet
from rules.core.model.geometry import rank_at
from rules.core.protocol.action import Action, Handler
from rules.core.protocol.plan import Plan
from rules.core.protocol.system import system_of
from rules.core.protocol.transaction import Transaction
from rules.core.syntax.common import AT, COPIES, FORCE, GROUP, ROLL, ROSTER, TURN_FACES, WHO, forbid
from rules.core.syntax.param import Params
from rules.core.syntax.places import GroupOrLandmark
from rules.core.syntax.words import Choice, FilePath, Flag, Name, Names
from rules.text import Refusal, Word, fold, msg

ADD = Word("add", "добавить")
NAME = Name(Word("name", "имя"), msg("a name"), title=msg("Name")).leading()
FILE = FilePath(Word("file", "файл"), msg("a roster file"), title=msg("File")).leading()
FROM = Name(Word("from", "из"), msg("an entry of the library"), title=msg("From the library"))
HIDDEN = Flag(Word("hidden", "скрыт", ("скрытый",)), msg("the players do not see it"), title=msg("Hidden"))
RESERVE = Flag(
    Word("reserve", "резерв"), msg("it stays out of the fight until it enters"), title=msg("In reserve")
)
WHY_OUT = Choice(
    Word("why", "почему"), msg("why it is out of the fight; dead unless told"), WAYS_OUT, title=msg("Why")
)
ALREADY_OUT = WHY_OUT.but(
    word=Word("out", "выбыл"),
    hint=msg("it is already out of the fight"),
    title=msg("Out of the fight"),
    rare=True,
)
ONLY = Names(Word("only", "только"), msg("the rows to take, by name"), title=msg("Only these"))
SKIP_BARE = Word("skip", "пропустить")
BARE = Choice(
    Word("bare", "пустые"),
    msg("what to do with rows that have nothing but a name"),
    (SKIP_BARE, Word("add", "добавить")),
    title=msg("Rows with only a name"),
)
# It is never typed: `import` sets it on each of its rows.
_FROM_A_FILE = Flag(Word("imported", "imported"), "")


def add(tx: Transaction, command: Command, plan: Plan) -> None:
    state, system, arrives = tx.state, system_of(tx.state), ARRIVES.get(command)
    limits.check_combatants(len(state.combatants) + COPIES.get(command, 1))
    if arrives is not None:
        require_later_round(state, arrives)
    remark_on_side(tx, command)
    names = new_names(state, NAME.of(command), COPIES.get(command), from_file=_FROM_A_FILE.of(command))
    side, point = SIDE.get(command, FOES.id), AT.point(state, command)
    places = rank_at(point, len(names), system.scale.reach) if point else [None] * len(names)
    mob, first_place = mob_for(state, names[0], side) if MOB_FLAG.of(command) else (None, 0)
    fields, needs_dice = _fixed_fields(tx, command)
    max_hp, joined, rolled = full_health(state, fields), next_to_join(state), SharedRolls()
    hp = max_hp if needs_dice else wounded(max_hp, WOUNDS.number(command) or 0)
    for index, (who, name, at) in enumerate(zip(tx.mint(names), names, places, strict=True)):
        newcomer = Combatant(
            who,
            name,
            side,
            hp,
            max_hp,
            hidden=HIDDEN.of(command),
            reserve=RESERVE.of(command) or arrives is not None,
            joined=joined + index,
            fields=fields,
            out=ALREADY_OUT.get(command),
            mob=mob,
            mob_place=first_place + index if mob else 0,
            at=at,
            arrives=arrives,
            link=WHILE.link(state, command),
        )
        tx.emit(Joined(newcomer))
        if needs_dice:
            change_sheet(tx, command, newcomer, rolled)
        set_extras(tx, command, newcomer)
        for part in command.parts:
            run(tx, part.with_args(GROUP.to((who,))))
        if command.parts and not index:
            system.hooks.check_rules(tx.state, tx.who(who))
        admit(tx, who)


def _fixed_fields(tx: Transaction, command: Command) -> tuple[dict[str, int], bool]:
    """Give a new sheet's numbers that need no roll, and say whether any others do."""
    fields = {}
    for one in system_of(tx.state).fields:
        typed = one.param.number(command)
        if typed is not None or one.formula is None:
            fields[one.id] = one.default if typed is None else typed
    amounts = {HP.id: HP.dice(command), INIT.id: INIT.dice(command) if INIT.given(command) else None}
    fields |= {key: dice.constant for key, dice in amounts.items() if dice and not dice.rolls}
    return fields, ONCE.of(command) or any(dice and dice.rolls for dice in amounts.values())


def import_sheets(tx: Transaction, command: Command, plan: Plan) -> None:
    party = {fold(who.name) for who in tx.state.combatants.values() if who.in_party}
    for sheet in command.parts:
        if fold(NAME.of(sheet)) in party:
            problem = msg(
                "{name} is already in the party. only= picks other rows, and “bring” replaces a hero."
            )
            forbid(command, problem.fill(name=NAME.of(sheet)))
    for sheet in command.parts:
        run(tx, sheet.with_args(_FROM_A_FILE.to()))


def enter(tx: Transaction, command: Command, plan: Plan) -> None:
    group = GROUP.among(tx.state, command)
    if all(who.present for who in group):
        raise Refusal(msg("{name} is neither in reserve nor out of the fight.", name=group[0].name))
    for who in group:
        if not who.present:
            tx.emit(Entered(who.id, next_to_join(tx.state)))
            admit(tx, who.id)


def take_out(tx: Transaction, command: Command, plan: Plan) -> None:
    why = WHY_OUT.get(command, DEAD.id)
    dismiss(tx, GROUP.among(tx.state, command), lambda who: tx.emit(TakenOut(who, why)))


def remove(tx: Transaction, command: Command, plan: Plan) -> None:
    def leave(who: int) -> None:
        cues.forget(tx, who)
        tx.emit(Left(who))

    dismiss(tx, GROUP.among(tx.state, command), leave)


def rename(tx: Transaction, command: Command, plan: Plan) -> None:
    who, name = WHO.one(tx.state, command), NAME.of(command)
    if any(fold(other.name) == fold(name) for other in tx.state.combatants.values() if other is not who):
        raise Refusal(msg("The name “{name}” is taken.", name=name))
    tx.emit(Renamed(who.id, name))


def _set_hidden(hidden: bool) -> Handler:
    def handler(tx: Transaction, command: Command, plan: Plan) -> None:
        if landmark := _SHOWN.landmark(tx.state, command):
            tx.emit(Stocked(evolve(landmark, hidden=hidden), reveals=not hidden))
        for who in _SHOWN.among(tx.state, command):
            tx.emit(VisibilitySet(who.id, hidden))

    return handler


_SHOWN = GroupOrLandmark(
    GROUP.word, msg("one combatant or several, or a landmark"), title=GROUP.title
).leading()
_ANYONE = GROUP.but(includes_out=True)
_FACES = ROLL.but(rare=True)
ENTER = Action(
    Word("enter", "ввести"),
    ROSTER,
    msg("Bring a reserve, or someone who is out, into the fight"),
    (_ANYONE, _FACES),
    handler=enter,
)
OUT = Action(
    Word("out", "выбыл", ("выбыла",)),
    ROSTER,
    msg("Take out of the fight: dead, fled or surrendered"),
    (GROUP, WHY_OUT.leading(required=False), *TURN_FACES),
    title=msg("Out of the fight"),
    handler=take_out,
)
RENAME = Action(
    Word("rename", "переименовать"), ROSTER, msg("Give a combatant another name"), (WHO, NAME), handler=rename
)
REMOVE = Action(
    Word("remove", "убрать"), ROSTER, msg("Take out of the encounter"), (_ANYONE, *TURN_FACES), handler=remove
)
HIDE = Action(
    Word("hide", "скрыть"), ROSTER, msg("Hide from the players"), (_SHOWN,), handler=_set_hidden(True)
)
REVEAL = Action(
    Word("reveal", "показать"), ROSTER, msg("Show to the players"), (_SHOWN,), handler=_set_hidden(False)
)
IMPORT = Action(
    Word("import", "импорт"),
    ROSTER,
    msg("Add everyone in a roster file"),
    (FILE, SIDE.but(hint=msg("the side of the rows that name none")), ONLY, BARE, _FACES, FORCE),
    handler=import_sheets,
)


def rows(sheet: Params) -> tuple[Action, ...]:
    newcomer: Params = (
        NAME,
        COPIES,
        FROM,
        *sheet,
        HIDDEN,
        RESERVE,
        MOB_FLAG,
        AT.but(rare=True),
        ARRIVES,
        WHILE.but(
            hint=msg("it is out of the fight once that one falls, or with WHO:LABEL loses that condition")
        ),
        ALREADY_OUT,
        _FACES,
    )
    adding = Action(ADD, ROSTER, msg("Add a combatant, or several copies"), newcomer, handler=add)
    return adding, ENTER, OUT, RENAME, REMOVE, HIDE, REVEAL, IMPORT
