"""The fight: the board, with the action menu and the command line."""

from functools import partial

from textual.app import ComposeResult
from textual.widget import Widget

from rules.core.model.command import Command
from rules.core.model.state import Combatant
from rules.core.protocol.system import system_of
from rules.text import Refusal, listing, msg
from tracker.language.formatter import write
from tracker.session.session import Session
from tracker.ui import keys
from tracker.ui.board.board import board
from tracker.ui.board.log import Log
from tracker.ui.board.model import BoardModel
from tracker.ui.board.status import status_lines
from tracker.ui.calling import call_and_wait
from tracker.ui.command_runner import CommandRunner
from tracker.ui.screens.base import View
from tracker.ui.screens.modes import Menu, Typing
from tracker.ui.styles import Spans
from tracker.ui.widgets.hints import Hint, HintBar
from tracker.ui.widgets.panel import Drawing


class FightScreen(View):
    """Dialogs are imported when first opened, so that the first frame does not wait for them."""

    SHORTCUTS = keys.FIGHT
    # The panels cover it, so it need not be styled line by line beneath them.
    BLANK = True

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.model = BoardModel(session.history)
        self.runner = CommandRunner(self, session, self.model)
        self.typing = Typing(self.runner)
        self.menu = Menu(self.runner, self.typing)
        if notices := session.notices():
            self.model.said = (listing(notices, " "), "warning")
        self.model.notice = self.model.said
        self.model.pick_target()

    def compose(self) -> ComposeResult:
        yield from board(self.model, lambda: msg("saved"))
        yield Widget(Drawing(self._prompt), self.typing.line, id="prompt")
        yield HintBar(self._hints)

    def on_mount(self) -> None:
        self.set_focus(self.typing.line, scroll_visible=False)

    def on_unmount(self) -> None:
        self.session.close()

    def claims(self, key: str) -> bool:
        """A refused line stays to be mended, but the key that opens the line starts a new one."""
        return bool(self.problem) and key == self.hint("command")[2]

    async def take_key(self, key: str) -> bool:
        if self.typing.active and self.claims(key):
            self.typing.stop(remember=True)
        self.problem, self.model.said = "", ("", "plain")
        handler = None
        if self.typing.active:
            if (handler := self.typing.keys.get(key)) is None:
                return False
        elif self.menu.offer:
            handler = self.menu.keys.get(key) or self.menu.actions.get(self.keys().get(key, ""))
        if handler is None:
            if key in self.keys():
                self.menu.close()
            return await super().take_key(key)
        await call_and_wait(handler)
        self.redraw()
        return True

    def redraw(self) -> None:
        if self.typing.active:
            self.menu.close()
        mode = self.typing if self.typing.active else self.menu if self.menu.offer else None
        pending = mode.preview() if mode else None
        self.model.pending_cost = pending.cost if pending else 0
        said = (pending.text, pending.tone) if pending else self.model.said
        self.model.notice = (self.problem, "bad") if self.problem else said
        super().redraw()

    async def action_next(self) -> None:
        await self.runner.carry_out(Command("next" if self.session.state.fight.round else "start"))

    async def action_undo(self) -> None:
        await self.runner.carry_out(Command("undo"))

    async def action_redo(self) -> None:
        await self.runner.carry_out(Command("redo"))

    async def action_hold(self) -> None:
        selected = self._selected()
        resumes = self.session.state.fight.is_holding(selected.id)
        await self.runner.carry_out(
            Command("resume", {"who": (selected.id,)}) if resumes else Command("delay")
        )

    async def action_branches(self) -> None:
        await self.runner.carry_out(Command("branches"))

    async def action_act(self) -> None:
        if self.model.offers:
            self.menu.open()
            self.redraw()
        else:
            await self.action_palette()

    async def action_point_at(self, index: int) -> None:
        """A click on an action highlights it, and another does it."""
        self.typing.stop()
        if self.model.menu == index:
            await self.menu.choose()
        else:
            self.model.menu = index
        self.redraw()

    def action_damage(self) -> None:
        self._begin_for_targets("damage")

    def action_heal(self) -> None:
        self._begin_for_targets("heal")

    def action_condition(self) -> None:
        self._begin_for_targets("cond")

    def action_lift(self) -> None:
        self._begin_for_targets("uncond")

    def action_remove(self) -> None:
        self._begin_for_targets("remove")

    def action_command(self) -> None:
        self.typing.begin()

    def action_down(self) -> None:
        self.model.select_next(1)

    def action_up(self) -> None:
        self.model.select_next(-1)

    def action_mark(self) -> None:
        self.model.marked ^= {self._selected().id}

    def action_clear(self) -> None:
        self.model.marked.clear()

    def action_log_back(self) -> None:
        self.query_one(Log).wheeled(-2)

    def action_log_on(self) -> None:
        self.query_one(Log).wheeled(2)

    def action_theme(self) -> None:
        self.tracker.switch_theme()

    async def action_add(self) -> None:
        from tracker.ui.screens.add import library_picker

        await self.app.push_screen(library_picker(self.runner))

    async def action_edit(self) -> None:
        from tracker.ui.screens.sheet import SheetEditor

        await self.app.push_screen(SheetEditor(self.runner, self._selected()))

    async def action_inspect(self) -> None:
        from tracker.ui.screens.text import TextDialog

        who = self._selected()
        await self.app.push_screen(TextDialog(who.name, partial(status_lines, self.session.state, who)))

    async def action_palette(self) -> None:
        from tracker.ui.screens.actions import action_palette

        await self.app.push_screen(action_palette(self.runner, self))

    async def action_replay(self) -> None:
        await self.action_show_step(self.model.at)

    async def action_show_step(self, number: int) -> None:
        from tracker.ui.screens.replay import ReplayScreen

        self.typing.stop()
        await self.app.push_screen(ReplayScreen(self.session.history, number, self))

    async def action_forecast(self) -> None:
        from tracker.ui.screens.forecast import ForecastDialog

        await self.app.push_screen(ForecastDialog(self.session.state))

    async def action_settings(self) -> None:
        from tracker.ui.screens.settings import settings_picker

        await self.app.push_screen(settings_picker(self.tracker, self.runner))

    async def action_help(self) -> None:
        from tracker.ui.screens.help import help_screen

        await self.app.push_screen(
            help_screen(self.tracker.keymap, self.SHORTCUTS, system_of(self.session.state))
        )

    async def action_home(self) -> None:
        from tracker.ui.screens.home import HomeScreen

        self.session.close()
        await self.tracker.go_to(HomeScreen())

    def _selected(self) -> Combatant:
        if self.model.selected is None:
            raise Refusal(
                msg("There is nobody here yet. Press {key} to add someone.", key=self.hint("add")[0])
            )
        return self.model.selected

    def _begin_for_targets(self, verb: str) -> None:
        self._selected()
        command = Command(verb, {"who": tuple(who.id for who in self.model.targets)})
        self.typing.begin(f"{write(self.session.state, command)} ")

    def _prompt(self, width: int, height: int) -> list[Spans]:
        return [((":", "key" if self.typing.active else "frame"),)]

    def _hints(self) -> list[Hint]:
        if self.typing.active:
            return self.typing.hints()
        if self.menu.offer:
            return self.menu.hints(self.hint("act", msg("do it")), self.hint("command"))
        if not self.session.state.fight.round:
            names = ("add", "edit", "command", "palette", "undo", "settings", "home", "quit", "help")
            return [self.hint("next", msg("start")), *map(self.hint, names)]
        names_in_fight = ("next", "act", "damage", "undo", "command", "heal", "condition", "add", "replay")
        return [*map(self.hint, (*names_in_fight, "palette", "mark", "edit", "forecast", "quit", "help"))]
