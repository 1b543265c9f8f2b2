"""The fight: the board, with the action menu and the command line."""

from collections.abc import Callable, Sequence

from textual.app import ComposeResult

from rules.core.analysis.offers import auto_command
from rules.core.commands.items import GIVE
from rules.core.commands.loot import takers
from rules.core.commands.roster import ENTER, HIDE, OUT, REVEAL
from rules.core.commands.turns import NEXT, WHOLE_MOB
from rules.core.model.combatant import Combatant
from rules.core.model.command import Command
from rules.core.protocol.system import system_of
from rules.core.syntax.common import BY, GROUP, WHO
from rules.text import Refusal, dotted, listing, msg
from tracker.language.formatter import write
from tracker.language.grammar import AMEND, STEP
from tracker.present.terms import names_in_brief
from tracker.session.session import Session
from tracker.ui.acting.menu import Menu
from tracker.ui.acting.screen import ActingScreen
from tracker.ui.board.log import Log
from tracker.ui.board.model import BoardModel
from tracker.ui.command_runner import CommandRunner
from tracker.ui.keymap import Hint
from tracker.ui.keys.table import shortcuts
from tracker.ui.messages import GoHome
from tracker.ui.screens.board_screen import BoardScreen
from tracker.ui.screens.fight_hints import fight_hints
from tracker.ui.widgets.hints import HintBar

# A command to carry out, a line to go on typing, or a dialog to open. An `amend` opens its step's form.
Opening = Command | str | Callable[[CommandRunner], None]

_KEYED = {shortcut.name for shortcut in shortcuts("fight")}


class FightScreen(ActingScreen, BoardScreen[None], keys="fight"):
    """The screen on which a fight is played.

    It imports each dialog when that is first opened, since together they would slow the start."""

    def __init__(self, session: Session, first: Opening | None = None) -> None:
        super().__init__(BoardModel(session.history), lambda: dotted(self.tracker.status, msg("saved")))
        self.session, self._first = session, first
        self.runner = CommandRunner(self, session, self.model)
        self.menu = Menu(self.runner)
        self.typing = self.menu.typing
        if notices := session.notices():
            self.model.said = (listing(notices, " "), "warning")
        self.model.notice = self.model.said
        self.model.pick_target()

    def compose(self) -> ComposeResult:
        yield self.board
        yield self.menu
        yield HintBar(self._hints)

    def on_mount(self) -> None:
        self.session.subscribers.append(self.model.follow)
        if self._first:
            self.tracker.in_turn(self._take_up, self._first)

    def on_unmount(self) -> None:
        self.session.close()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return not (self.typing.active and action in _KEYED)

    def redraw(self) -> None:
        # The settings redraw every screen when they change the language.
        self.session.language = self.tracker.language
        pending = self.menu.follow()
        self.model.caught = frozenset(pending.caught if pending else ())
        said = (pending.text, pending.tone) if pending else self.model.said
        self.model.notice = (self.problem, "bad") if self.problem else said
        super().redraw()

    def action_react(self) -> None:
        if (offer := self.model.reaction) is None:
            raise Refusal(msg("No reaction is on offer now."))
        self.runner.carry_out(offer.command)

    def action_next_reaction(self) -> None:
        self.model.show_next_reaction()

    def action_next_mob(self) -> None:
        self.runner.carry_out(NEXT.command(WHOLE_MOB.to()))

    def action_auto(self) -> None:
        if system_of(self.session.state).tactic is None:
            raise Refusal(msg("These rules have no attacks for the tracker to make."))
        self.runner.carry_out(auto_command(self.model.the_marked))

    def action_hold(self) -> None:
        selected = self._selected()
        resumes = self.session.state.fight.is_holding(selected.id)
        self.runner.carry_out(Command("resume", {"who": (selected.id,)}) if resumes else Command("delay"))

    def action_branches(self) -> None:
        self.runner.carry_out(Command("branches"))

    def action_act(self) -> None:
        if self.model.offers:
            self.menu.open()
        else:
            self.action_palette()

    def action_damage(self) -> None:
        self._begin_for_targets("damage")

    def action_heal(self) -> None:
        self._begin_for_targets("heal")

    def action_condition(self) -> None:
        self._begin_for_targets("cond")

    def action_lift(self) -> None:
        if not any(who.conditions for who in self._targets()):
            names = names_in_brief(who.name for who in self.model.targets)
            raise Refusal(msg("There is no condition to lift from {names}.", names=names))
        self._begin_for_targets("uncond")

    def action_out(self) -> None:
        self._begin_for_targets(OUT.id if any(who.present for who in self.model.targets) else ENTER.id)

    def action_reveal(self) -> None:
        model, active, targets = self.model, self.session.state.active, self._targets()
        if active and model.is_unseen(active) and not model.marked:
            mob = [who for who in model.everyone if active.mob and who.mob == active.mob and who.stands]
            self._begin(REVEAL.command(GROUP.naming(who.id for who in mob or [active])))
        else:
            self._begin_for_targets(REVEAL.id if any(map(model.is_unseen, targets)) else HIDE.id)

    def action_check(self) -> None:
        targets = self._targets()
        check = next((row for row in system_of(self.session.state).actions.values() if row.for_groups), None)
        if check is None:
            raise Refusal(msg("These rules have no skill checks. “roll” rolls any dice."))
        self._begin(check.command(BY.naming(who.id for who in targets)))

    def action_remove(self) -> None:
        self._begin_for_targets("remove")

    def action_command(self) -> None:
        self.typing.begin()

    def action_mark(self) -> None:
        self._selected()
        self.model.toggle_mark()

    def action_clear(self) -> None:
        if not self.model.marked:
            self.model.alerts.dismiss(self.model.at)
        self.model.marked.clear()

    def action_log_back(self) -> None:
        self.query_one(Log).wheeled(-2)

    def action_log_on(self) -> None:
        self.query_one(Log).wheeled(2)

    def action_theme(self) -> None:
        self.tracker.switch_theme()

    def action_add(self) -> None:
        from tracker.ui.add.library import LibraryPicker

        self.tracker.open(LibraryPicker(self.runner), lambda add: add())

    def action_edit(self) -> None:
        from tracker.ui.sheet.editor import SheetEditor

        self.tracker.open(SheetEditor(self.runner, self._selected()))

    def action_inspect(self) -> None:
        from tracker.ui.sheet.viewer import open_viewer

        open_viewer(self.runner, self._selected())

    def action_handout(self) -> None:
        from tracker.ui.sheet.handout import open_handout

        open_handout(self.runner, self._selected())

    def action_map(self) -> None:
        from tracker.ui.battlefield.map import open_map

        open_map(self.runner)

    def action_bring(self) -> None:
        from tracker.ui.add.bring import open_bring

        open_bring(self.runner)

    def action_give(self) -> None:
        from tracker.ui.forms.form import open_form

        selected = self._selected()
        # After a fight the selection is often still on the last foe, and then a hero is meant.
        likely = [selected] if selected.stands else [selected, *takers(self.session.state)]
        giver = next((who for who in likely if any(entry.can_be_given for entry in who.entries)), None)
        if giver is None:
            raise Refusal(msg("{name} has nothing to hand over.", name=selected.name))
        open_form(self.runner, Command(GIVE.id, WHO.to(giver.id)), [WHO.id])

    def action_loot(self) -> None:
        from tracker.ui.forms.loot import open_loot

        open_loot(self.runner)

    def action_camp(self) -> None:
        from tracker.ui.forms.camp import open_camp

        open_camp(self.runner)

    def action_phones(self) -> None:
        from tracker.ui.phones.dialog import open_phones

        open_phones(self.runner)

    def action_palette(self) -> None:
        from tracker.ui.screens.palette import open_palette

        open_palette(self.runner)

    def action_replay(self) -> None:
        self.action_show_step(self.model.at)

    def action_show_step(self, number: int) -> None:
        from tracker.ui.screens.replay import ReplayScreen

        self.typing.stop()
        self.tracker.open(ReplayScreen(self.session.history, number), self._take_up)

    def action_forecast(self) -> None:
        from tracker.ui.forecast.dialog import open_forecast

        open_forecast(self.runner)

    def action_settings(self) -> None:
        from tracker.ui.screens.settings import SettingsDialog

        self.tracker.open(SettingsDialog())

    def action_rules(self) -> None:
        from tracker.ui.rules.dialog import RulesDialog

        self.tracker.open(RulesDialog(self.runner))

    def action_help(self) -> None:
        from tracker.ui.dialogs.help import HelpDialog

        places = (*self.PLACES, "menu", "line", "rules", "request")
        self.tracker.open(HelpDialog(*places, state=self.session.state))

    def action_home(self) -> None:
        self.session.close()
        self.post_message(GoHome())

    def _selected(self) -> Combatant:
        if self.model.selected is None:
            raise Refusal(
                msg("There is nobody here yet. Press {key} to add someone.", key=self.hint("add")[0])
            )
        return self.model.selected

    def _targets(self) -> Sequence[Combatant]:
        """Return the marked combatants, or else the selected one. Refuse if there is nobody."""
        self._selected()
        return self.model.targets

    def _begin_for_targets(self, verb: str) -> None:
        self._begin(Command(verb, GROUP.naming(who.id for who in self._targets())))

    def _begin(self, command: Command) -> None:
        self.typing.begin(f"{write(self.session.state, command, self.tracker.language)} ")

    def _take_up(self, wanted: Opening) -> None:
        if isinstance(wanted, Command) and wanted.verb == AMEND.id:
            from tracker.ui.forms.amendment import AmendmentForm

            self.tracker.open(AmendmentForm(self.runner, STEP.of(wanted)))
        elif isinstance(wanted, Command):
            self.runner.carry_out(wanted)
        elif isinstance(wanted, str):
            self.typing.begin(wanted)
        else:
            wanted(self.runner)

    def _hints(self) -> list[Hint]:
        return self.menu.hints() or fight_hints(self.model, self.hint, self.tr)
