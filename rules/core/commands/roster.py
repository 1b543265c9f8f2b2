"""Who is in the encounter, and the figures on their sheets."""

from collections.abc import Iterable, Sequence

from rules import limits
from rules.core import conditions
from rules.core.command import Command
from rules.core.commands.naming import new_names
from rules.core.commands.turns import end_fight
from rules.core.decide import prepare
from rules.core.events import Entered, Joined, Left, Lost, Renamed, SheetSet, VisibilitySet
from rules.core.params import DOT_FACES, GROUP, ROLL, ROSTER, SHEET, WHO, choice, flag, number, rare
from rules.core.plan import Plan
from rules.core.rolling import roll_amount
from rules.core.scene import Scene
from rules.core.state import FOES, SIDES, Combatant, State
from rules.core.table import Action, Kind, Param
from rules.dice import cup
from rules.dice.notation import parse_dice
from rules.text import Refusal, Word, fold, listing, msg


def add(scene: Scene, command: Command, plan: Plan) -> None:
    args, system = command.args, scene.state.system
    limits.check_combatants(len(scene.state.combatants) + args.get("copies", 1))
    fields = {**system.default_fields, **_typed_fields(scene.state, command)}
    max_hp = system.full_health(fields)
    hp = _wounded(max_hp, args.get("wounds", 0))
    side, hidden, reserve = args.get("side", FOES.id), "hidden" in args, "reserve" in args
    initiative = parse_dice(args["init"]) if "init" in args else None
    if initiative is not None and not initiative.pools:
        fields["init"] = initiative.constant
    names = new_names(scene.state, args["name"], args.get("copies"), from_file="imported" in args)
    for joined, name in enumerate(names, _next_to_join(scene.state)):
        who = Combatant(next(scene.fresh_ids), name, side, hp, max_hp, 0, hidden, reserve, joined, fields)
        scene.emit(Joined(who))
        if initiative is not None and initiative.pools:
            scene.emit(SheetSet(who.id, side, _initiative(scene, command, who.id), hp, max_hp))
        _carry_out(scene, (part.with_args({"who": (who.id,)}) for part in command.parts))
        if not reserve:
            _admit(scene, who.id)


def _import(scene: Scene, command: Command, plan: Plan) -> None:
    _carry_out(scene, (part.with_args({"imported": True}) for part in command.parts))


def _carry_out(scene: Scene, parts: Iterable[Command]) -> None:
    for part in parts:
        scene.state.system.actions[part.verb].handler(scene, *prepare(scene.state, part))


def enter(scene: Scene, command: Command, plan: Plan) -> None:
    group = scene.state.group(command)
    if not any(who.reserve for who in group):
        raise Refusal(msg("{name} is not in reserve.", name=group[0].name))
    for who in group:
        if who.reserve:
            scene.emit(Entered(who.id, _next_to_join(scene.state)))
            _admit(scene, who.id)


def set_fields(scene: Scene, command: Command, plan: Plan) -> None:
    args, system = command.args, scene.state.system
    if args.keys() <= {"who"}:
        raise Refusal(msg("Say what to set, such as hp=12."))
    for who in scene.state.group(command):
        changed = {**_typed_fields(scene.state, command), **_initiative(scene, command, who.id)}
        fields = {**who.fields, **changed}
        max_hp = system.full_health(fields)
        hp = _wounded(max_hp, args.get("wounds", min(max_hp, who.max_hp - who.hp)))
        scene.emit(SheetSet(who.id, args.get("side", who.side), changed, hp, max_hp))
        system.sheet_changed(scene, who)
        if hp < who.hp:
            system.hurt(scene, who.id)


def rename(scene: Scene, command: Command, plan: Plan) -> None:
    who, name = scene.who(command.args["who"]), command.args["name"]
    if any(fold(other.name) == fold(name) for other in scene.state.combatants.values() if other is not who):
        raise Refusal(msg("The name “{name}” is taken.", name=name))
    scene.emit(Renamed(who.id, name))


def remove(scene: Scene, command: Command, plan: Plan) -> None:
    system = scene.state.system
    for who in scene.state.group(command):
        system.scheduler(scene.state.rules).dismiss(scene, who.id)
        conditions.release(scene, who.id)
        system.leaving(scene, who.id)
        scene.emit(Left(who.id))
    state = scene.state
    if state.fight.round and not state.present:
        end_fight(scene)
    elif state.fight.round and state.fight.turn is None:
        system.scheduler(state.rules).pass_on(scene)


def set_visibility(scene: Scene, command: Command, plan: Plan) -> None:
    for who in scene.state.group(command):
        scene.emit(VisibilitySet(who.id, hidden=command.verb == "hide"))


def unequip(scene: Scene, command: Command, plan: Plan) -> None:
    label, kind = command.args["label"], command.args.get("kind")
    for who in scene.state.group(command):
        named = [one for one in who.entries if one.on_sheet and fold(one.label) == fold(label)]
        entries = [one for one in named if kind in (None, one.tag)]
        if not entries:
            raise who.lacks(label)
        if len(entries) > 1:
            kinds = listing(scene.state.system.actions[one.tag].word for one in entries)
            raise Refusal(
                msg(
                    "Several entries are called “{label}”. Say which with kind=: {kinds}.",
                    label=label,
                    kinds=kinds,
                )
            )
        scene.emit(Lost(who.id, entries[0]))


def _typed_fields(state: State, command: Command) -> dict[str, int]:
    return {
        key: value for key, value in command.args.items() if key == "hp" or key in state.system.default_fields
    }


def _initiative(scene: Scene, command: Command, who: int) -> dict[str, int]:
    if "init" not in command.args:
        return {}
    return {"init": roll_amount(scene, parse_dice(command.args["init"]), cup.ROLL, "initiative", who)}


def _wounded(max_hp: int, wounds: int) -> int:
    if wounds > max_hp:
        raise Refusal(msg("Wounds cannot exceed the maximum hit points, {max_hp}.", max_hp=max_hp))
    return max_hp - wounds


def _next_to_join(state: State) -> int:
    return max((who.joined for who in state.combatants.values()), default=0) + 1


def _admit(scene: Scene, who: int) -> None:
    if scene.state.fight.round:
        scene.state.system.scheduler(scene.state.rules).admit(scene, who)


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
_ENTRY = Param(Word("label", "название"), Kind.WORD, msg("what to take off the sheet"), known=_sheet_labels)


def rows(fields: tuple[Param, ...], entry_verbs: Sequence[Word]) -> tuple[Action, ...]:
    sheet = (*SHEET_PARAMS, *fields)
    kind = rare(choice(Word("kind", "вид"), msg("which entry, if several have that label"), *entry_verbs))
    newcomer = (NAME, _COPIES, _FROM, *sheet, _HIDDEN, _RESERVE, rare(ROLL))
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
            (FILE, rare(ROLL)),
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
    in_play = {"wounds": who.max_hp - who.hp, "hidden": who.hidden, "reserve": who.reserve}
    args |= {key: value for key, value in in_play.items() if value and not fresh}
    entries = (entry for kind in state.system.entry_kinds if kind.on_sheet for entry in who.every(kind))
    return Command("add", args, parts=tuple(entry.command() for entry in entries))
