"""Who is in the encounter, and the figures on their sheets."""

from collections.abc import Iterable, Sequence

from rules import limits
from rules.core.commands.turns import end_fight
from rules.core.engine.decide import prepare
from rules.core.engine.resolve import roll_amount
from rules.core.mechanics import conditions
from rules.core.mechanics.copy_names import new_names
from rules.core.model.command import Command
from rules.core.model.events import Entered, Joined, Left, Lost, Renamed, SheetSet, VisibilitySet
from rules.core.model.state import FOES, SIDES, Combatant, State
from rules.core.protocol.action import Action, Kind, Param
from rules.core.protocol.plan import Plan
from rules.core.protocol.system import system_of
from rules.core.protocol.transaction import Transaction
from rules.core.syntax.common import (
    DOT_FACES,
    FORCE,
    GROUP,
    ROLL,
    ROSTER,
    SHEET,
    WHO,
    choice,
    flag,
    number,
    rare,
)
from rules.dice import roller
from rules.dice.notation import parse_dice
from rules.text import Refusal, Word, fold, listing, msg


def add(tx: Transaction, command: Command, plan: Plan) -> None:
    args, system = command.args, system_of(tx.state)
    limits.check_combatants(len(tx.state.combatants) + args.get("copies", 1))
    fields = {**system.default_fields, **_typed_fields(tx.state, command)}
    max_hp = system.full_health(fields)
    hp = _wounded(max_hp, args.get("wounds", 0))
    side, hidden, reserve = args.get("side", FOES.id), "hidden" in args, "reserve" in args
    initiative = parse_dice(args["init"]) if "init" in args else None
    if initiative is not None and not initiative.pools:
        fields["init"] = initiative.constant
    names = new_names(tx.state, args["name"], args.get("copies"), from_file="imported" in args)
    for joined, name in enumerate(names, _next_to_join(tx.state)):
        who = Combatant(
            next(tx.fresh_ids),
            name,
            side,
            hp,
            max_hp,
            0,
            hidden,
            reserve,
            joined,
            fields,
            about=args.get("about", ""),
        )
        tx.emit(Joined(who))
        if initiative is not None and initiative.pools:
            tx.emit(SheetSet(who.id, side, _initiative(tx, command, who.id), hp, max_hp))
        _carry_out(tx, (part.with_args({"who": (who.id,)}) for part in command.parts))
        if not reserve:
            _admit(tx, who.id)


def _import(tx: Transaction, command: Command, plan: Plan) -> None:
    _carry_out(tx, (part.with_args({"imported": True}) for part in command.parts))


def _carry_out(tx: Transaction, parts: Iterable[Command]) -> None:
    for part in parts:
        system_of(tx.state).actions[part.verb].handler(tx, *prepare(tx.state, part))


def enter(tx: Transaction, command: Command, plan: Plan) -> None:
    group = tx.state.group(command)
    if not any(who.reserve for who in group):
        raise Refusal(msg("{name} is not in reserve.", name=group[0].name))
    for who in group:
        if who.reserve:
            tx.emit(Entered(who.id, _next_to_join(tx.state)))
            _admit(tx, who.id)


def set_fields(tx: Transaction, command: Command, plan: Plan) -> None:
    args, system = command.args, system_of(tx.state)
    if args.keys() <= {"who"}:
        raise Refusal(msg("Say what to set, such as hp=12."))
    for who in tx.state.group(command):
        changed = {**_typed_fields(tx.state, command), **_initiative(tx, command, who.id)}
        fields = {**who.fields, **changed}
        max_hp = system.full_health(fields)
        hp = _wounded(max_hp, args.get("wounds", min(max_hp, who.max_hp - who.hp)))
        tx.emit(SheetSet(who.id, args.get("side", who.side), changed, hp, max_hp))
        system.sheet_changed(tx, who)
        if hp < who.hp:
            system.hurt(tx, who.id)


def rename(tx: Transaction, command: Command, plan: Plan) -> None:
    who, name = tx.who(command.args["who"]), command.args["name"]
    if any(fold(other.name) == fold(name) for other in tx.state.combatants.values() if other is not who):
        raise Refusal(msg("The name “{name}” is taken.", name=name))
    tx.emit(Renamed(who.id, name))


def remove(tx: Transaction, command: Command, plan: Plan) -> None:
    system = system_of(tx.state)
    for who in tx.state.group(command):
        system.scheduler(tx.state.rules).dismiss(tx, who.id)
        conditions.release(tx, who.id)
        system.leaving(tx, who.id)
        tx.emit(Left(who.id))
    state = tx.state
    if state.fight.round and not state.present:
        end_fight(tx)
    elif state.fight.round and state.fight.turn is None:
        system.scheduler(state.rules).pass_on(tx)


def set_visibility(tx: Transaction, command: Command, plan: Plan) -> None:
    for who in tx.state.group(command):
        tx.emit(VisibilitySet(who.id, hidden=command.verb == "hide"))


def unequip(tx: Transaction, command: Command, plan: Plan) -> None:
    label, kind = command.args["label"], command.args.get("kind")
    for who in tx.state.group(command):
        named = [one for one in who.entries if one.on_sheet and fold(one.label) == fold(label)]
        entries = [one for one in named if kind in (None, one.tag)]
        if not entries:
            raise who.lacks(label)
        if len(entries) > 1:
            kinds = listing(system_of(tx.state).actions[one.tag].word for one in entries)
            raise Refusal(
                msg(
                    "Several entries are called “{label}”. Say which with kind=: {kinds}.",
                    label=label,
                    kinds=kinds,
                )
            )
        tx.emit(Lost(who.id, entries[0]))


def _typed_fields(state: State, command: Command) -> dict[str, int]:
    return {
        key: value
        for key, value in command.args.items()
        if key == "hp" or key in system_of(state).default_fields
    }


def _initiative(tx: Transaction, command: Command, who: int) -> dict[str, int]:
    if "init" not in command.args:
        return {}
    return {"init": roll_amount(tx, parse_dice(command.args["init"]), roller.ROLL, "initiative", who)}


def _wounded(max_hp: int, wounds: int) -> int:
    if wounds > max_hp:
        raise Refusal(msg("Wounds cannot exceed the maximum hit points, {max_hp}.", max_hp=max_hp))
    return max_hp - wounds


def _next_to_join(state: State) -> int:
    return max((who.joined for who in state.combatants.values()), default=0) + 1


def _admit(tx: Transaction, who: int) -> None:
    if tx.state.fight.round:
        system_of(tx.state).scheduler(tx.state.rules).admit(tx, who)


def _sides_in_use(state: State, who: Combatant | None) -> Iterable[str]:
    return dict.fromkeys(other.side for other in state.combatants.values())


def _sheet_labels(state: State, who: Combatant | None) -> Iterable[str]:
    return [entry.label for entry in who.entries if entry.on_sheet] if who else []


NAME = Param(Word("name", "имя"), Kind.NAME, msg("a name")).leading()
FILE = Param(Word("file", "файл"), Kind.PATH, msg("a .toml or .csv file")).leading()
SHEET_PARAMS = (
    Param(
        Word("side", "сторона"),
        Kind.WORD,
        msg("party, foes, or a side of your own"),
        choices=SIDES,
        known=_sides_in_use,
        open=True,
    ),
    number(Word("hp", "хп", ("оз", "здоровье")), msg("maximum hit points"), low=1),
    number(Word("wounds", "раны"), msg("hit points already lost")),
    Param(Word("init", "иниц", ("инициатива",)), Kind.DICE, msg("initiative, as a number or dice")),
)
_COPIES = Param(Word("copies", "копий"), Kind.COPIES, msg("how many, as x3"), low=1, high=limits.COPIES)
_FROM = Param(Word("from", "из"), Kind.NAME, msg("an entry of the library"))
_HIDDEN = flag(Word("hidden", "скрыт", ("скрытый",)), msg("the players do not see it"))
_RESERVE = flag(Word("reserve", "резерв"), msg("it stays out of the fight until it enters"))
_ABOUT = Param(Word("about", "описание"), Kind.TEXT, msg("notes that only you see"))
_ONLY = Param(Word("only", "только"), Kind.WORDS, msg("the names to import"), open=True)
_BARE = choice(
    Word("bare", "пустые"),
    msg("what to do with rows that have only a name"),
    Word("skip", "пропустить"),
    Word("add", "добавить"),
)
_ENTRY = Param(Word("label", "название"), Kind.WORD, msg("what to take off the sheet"), known=_sheet_labels)


def rows(fields: tuple[Param, ...], entry_verbs: Sequence[Word]) -> tuple[Action, ...]:
    sheet = (*SHEET_PARAMS, *fields)
    kind = rare(choice(Word("kind", "вид"), msg("which entry, if several have that label"), *entry_verbs))
    newcomer = (NAME, _COPIES, _FROM, *sheet, _HIDDEN, _RESERVE, rare(_ABOUT), rare(ROLL))
    return (
        Action(Word("add", "добавить"), ROSTER, msg("Add a combatant, or several copies"), newcomer, add),
        Action(Word("enter", "ввести"), ROSTER, msg("Bring a reserve into the fight"), (GROUP,), enter),
        Action(
            Word("rename", "переименовать"), ROSTER, msg("Give a combatant another name"), (WHO, NAME), rename
        ),
        Action(
            Word("remove", "убрать"), ROSTER, msg("Take out of the encounter"), (GROUP, DOT_FACES), remove
        ),
        Action(Word("hide", "скрыть"), ROSTER, msg("Hide from the players"), (GROUP,), set_visibility),
        Action(Word("reveal", "показать"), ROSTER, msg("Show to the players"), (GROUP,), set_visibility),
        Action(
            Word("import", "импорт"),
            ROSTER,
            msg("Add everyone in a roster file"),
            (FILE, SHEET_PARAMS[0], _ONLY, _BARE, FORCE, rare(ROLL)),
            _import,
        ),
        Action(Word("set", "задать"), SHEET, msg("Change a sheet"), (GROUP, *sheet, rare(ROLL)), set_fields),
        Action(
            Word("unequip", "снять"),
            SHEET,
            msg("Take a weapon or another entry off a sheet"),
            (GROUP, _ENTRY.leading(), *([kind] if entry_verbs else [])),
            unequip,
        ),
    )


def sheet_of(state: State, who: Combatant, *, fresh: bool = False) -> Command:
    """The `add` that makes this combatant's sheet again; if `fresh`, as it would first come into a fight."""
    args: dict[str, object] = {"name": who.name, "side": who.side, **who.fields}
    if "init" in args:
        args["init"] = str(args["init"])
    if who.about:
        args["about"] = who.about
    in_play = {"wounds": who.max_hp - who.hp, "hidden": who.hidden, "reserve": who.reserve}
    args |= {key: value for key, value in in_play.items() if value and not fresh}
    entries = (entry for kind in system_of(state).entry_kinds if kind.on_sheet for entry in who.every(kind))
    return Command("add", args, parts=tuple(entry.command() for entry in entries))
