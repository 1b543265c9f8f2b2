"""The full-screen map, on which combatants are placed and moved, and areas aimed."""

from textual.app import ComposeResult
from textual.containers import Horizontal

from rules import limits
from rules.core.commands.battlefield import LANDMARK, OFF, PLACE, WHERE
from rules.core.commands.roster import HIDE, REVEAL
from rules.core.model.combatant import Combatant
from rules.core.model.command import Command
from rules.core.model.entries import Landmark
from rules.core.model.state import State
from rules.core.protocol.system import system_of
from rules.core.syntax.common import GROUP, LABEL
from rules.core.syntax.param import Scope
from rules.core.syntax.places import Spot
from rules.core.syntax.tokens import Token, quote
from rules.text import Refusal, msg
from tracker.history.steps import trial_step
from tracker.ui.acting.menu import Menu
from tracker.ui.acting.screen import ActingScreen
from tracker.ui.battlefield import captions
from tracker.ui.battlefield.chart import Chart, Gesture
from tracker.ui.battlefield.deploy import DeployDialog
from tracker.ui.battlefield.scene import on_field, with_hidden_marked
from tracker.ui.battlefield.tools import (
    Aiming,
    Marking,
    Moving,
    Placing,
    Proposal,
    Tool,
    areas_of,
    moves_of,
    point_of,
    spots_around,
)
from tracker.ui.battlefield.viewport import Cell
from tracker.ui.board.turn import TurnPanel
from tracker.ui.command_runner import CommandRunner
from tracker.ui.cycling import next_in
from tracker.ui.dialogs.ask import Ask
from tracker.ui.dialogs.help import HelpDialog
from tracker.ui.forms.form import open_form
from tracker.ui.keymap import Hint, paired
from tracker.ui.widgets.hints import HintBar
from tracker.ui.widgets.panel import Drawing

_CAPTION_ROWS = 4


class MapScreen(ActingScreen, keys="map"):
    """The full-screen map. Keys select someone, open the menu, or aim a tool whose proposal ⏎ accepts."""

    def __init__(self, runner: CommandRunner) -> None:
        super().__init__()
        self.runner, self.model = runner, runner.model
        self.tool: Tool | None = None
        self.spot: Spot = (0, 0)
        self.chart = Chart(lambda: with_hidden_marked(self.proposal.scene, self.model), self._take_mouse)
        self.menu, self._actions = Menu(runner), TurnPanel(self.model)
        self._actions.display = False
        self._shown = self.model.state
        self.proposal = self._propose()
        # The last click and what it pointed at, and whether the button is down on someone.
        self._clicked: tuple[Cell, Spot] | None = None
        self._holds_someone = False

    @property
    def state(self) -> State:
        return self.model.state

    def compose(self) -> ComposeResult:
        yield Drawing(lambda width, _: [captions.header(self.tr, self.state, width)], id="header")
        yield Horizontal(self._actions, self.chart)
        yield Drawing(
            lambda width, _: captions.caption(self.tr, self.proposal.remarks, self.problem, width),
            rows=_CAPTION_ROWS,
        )
        yield self.menu
        yield HintBar(lambda: self.menu.hints() or self._hints())

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return not self.menu.typing.active

    def redraw(self) -> None:
        # A step may also come from a form, or from a player's phone.
        if self._shown is not self.state:
            if isinstance(self.tool, Placing):
                self._select_next_without_a_place()
            self._shown, self.tool = self.state, None
            self.chart.fit(unless_zoomed=True)
        pending = self.menu.follow()
        self.proposal = captions.of_preview(self.model, pending) if pending else self._propose()
        self._actions.display = self.menu.is_open
        super().redraw()

    def action_command(self) -> None:
        self.tool = None
        self.menu.typing.begin()

    def action_nudge(self, across: int, up: int) -> None:
        if self.tool is None:
            self._take_usual_tool()
        self._point_at(self.chart.nudged(point_of(self.state, self.spot), across, up))

    def action_cycle(self, step: int) -> None:
        if self.tool is None:
            self.model.select_next(step)
            return
        own = self.state.active or self._selected()
        if isinstance(self.tool, Placing):
            own = self.state.who(self.tool.group[0])
        if spots := spots_around(self.state, own):
            self.spot = next_in(spots, self.spot, step)

    def action_mark(self) -> None:
        self.tool = None
        self.model.marked ^= {self._selected().id}

    def action_confirm(self) -> None:
        command = self._propose().command
        if self.tool is None and self.model.offers:
            self.menu.open()
        elif self.tool is None:
            self._take_usual_tool()
        elif command and self.tool == Marking():
            self._ask_for_name(command)
        elif isinstance(self.tool, Marking):
            self.action_form()
        elif command:
            self.runner.carry_out(command)

    def action_form(self) -> None:
        if self.proposal.command:
            open_form(self.runner, self.proposal.command)

    def action_zoom(self, steps: int) -> None:
        self.chart.zoom(2 * steps)

    def action_fit(self) -> None:
        self.chart.fit()

    def action_move(self) -> None:
        mover = self._mover()
        if not moves_of(self.state):
            self.tool, self.spot = Placing((mover.id,)), mover.id
        elif isinstance(self.tool, Moving):
            self.tool = Moving(away=not self.tool.away)
        else:
            self.tool, self.spot = Moving(), self._target_or(mover)

    def action_place(self) -> None:
        self._selected()
        group = self.model.targets
        self.tool = Placing(tuple(who.id for who in group))
        self.spot = group[0].at or self.chart.viewport.middle

    def action_area(self) -> None:
        mover = self._mover()
        if not (areas := areas_of(self.state, mover)):
            raise Refusal(msg("{name} has nothing with a radius or a cone.", name=mover.name))
        if isinstance(self.tool, Aiming):
            self.tool = next_in(areas, self.tool)
        else:
            self.tool, self.spot = areas[0], self._target_or(mover)

    def action_landmark(self) -> None:
        self._mark_with(Marking())

    def action_zone(self, change: int) -> None:
        """Start a zone, or make the one that is being placed a reach wider or narrower."""
        reach = system_of(self.state).scale.reach
        radius = self.tool.radius if isinstance(self.tool, Marking) else None
        self._mark_with(Marking(2 * reach if radius is None else max(reach, radius + change * reach)))

    def action_reveal(self) -> None:
        if landmark := self._landmark():
            self.runner.carry_out((REVEAL if landmark.hidden else HIDE).command({GROUP.id: landmark.label}))

    def action_deploy(self) -> None:
        self.tracker.open(DeployDialog(self.runner), self.runner.carry_out)

    def action_take_off(self) -> None:
        if self.tool is None:
            self._selected()
            who = GROUP.naming(who.id for who in self.model.targets)
            self.runner.carry_out(PLACE.command(who | WHERE.to(OFF.id)))
        elif landmark := self._landmark():
            self.runner.carry_out(LANDMARK.command(LABEL.to(landmark.label) | WHERE.to(OFF.id)))

    def action_help(self) -> None:
        self.tracker.open(HelpDialog(*self.PLACES, "menu"))

    def action_leave(self) -> None:
        if self.tool:
            self.tool = None
        elif self.is_active:
            self.dismiss()

    def _propose(self) -> Proposal:
        if self.tool:
            return self.tool.propose(self.runner.session, self.spot)
        return captions.at_rest(self.model, self.tracker.language)

    def _selected(self) -> Combatant:
        if self.model.selected is None:
            raise Refusal(msg("There is nobody here yet."))
        return self.model.selected

    def _mark_with(self, tool: Marking) -> None:
        self.spot = point_of(self.state, self.spot) if self.tool else self.chart.viewport.middle
        self.tool = tool

    def _landmark(self) -> Landmark | None:
        """Return the landmark at which the landmark tool points, if there is one."""
        is_named = isinstance(self.tool, Marking) and isinstance(self.spot, str)
        landmark = self.state.find(Landmark, str(self.spot)) if is_named else None
        return landmark and self.model.as_hidden(landmark)

    def _mover(self) -> Combatant:
        if (active := self.state.active) is None:
            raise Refusal(msg("Nobody has the turn. Until the fight starts, place them at no cost."))
        if active.at is None:
            raise Refusal(msg("{name} is not on the field. Give it a place first.", name=active.name))
        return active

    def _select_next_without_a_place(self) -> None:
        if waiting := next((who for who in self.model.everyone if who.present and who.at is None), None):
            self.model.select(waiting.id)

    def _target_or(self, mover: Combatant) -> int:
        selected = self._selected()
        return selected.id if selected in on_field(self.state) else mover.id

    def _take_usual_tool(self) -> None:
        """Start a move by the rules for whoever has the turn, or a free placing for anyone else."""
        selected = self._selected()
        if selected is self.state.active and selected.at and not self.model.marked:
            self.action_move()
        else:
            self.action_place()

    def _point_at(self, spot: Spot) -> None:
        if self.tool is None:
            self._take_usual_tool()
        if not isinstance(spot, tuple) or max(map(abs, spot)) <= limits.COORDINATE:
            self.spot = spot

    def _ask_for_name(self, command: Command) -> None:
        def named(typed: str) -> Command:
            whole = command.with_args(LABEL.to(LABEL.parse(Token(quote(typed.strip())), Scope(self.state))))
            trial_step(self.model.history, whole)
            return whole

        about = msg("Anyone can then move to it by name. A name that is in use moves that landmark here.")
        ask = Ask(msg("A new landmark"), named, about=about, label=LABEL.title)
        self.tracker.open(ask, self.runner.carry_out)

    def _take_mouse(self, gesture: Gesture, cell: Cell) -> None:
        """Select or point on a click, and confirm on a second click there or at the end of a drag."""
        under, ground = self.chart.spots_under(self.state, cell), self.chart.viewport.point(cell)
        people = [spot for spot in under if isinstance(spot, int)]
        if self.menu.is_open or self.menu.typing.active:
            if gesture == "press" and people:
                self.menu.aim_at(people[0])
        elif gesture == "press":
            self.before_key("")
            self._holds_someone = self.tool is None and bool(people)
            if self._holds_someone:
                self.model.select(own if (own := self._selected().id) in people else people[0])
            elif self.tool and self._clicked == (cell, self.spot):
                self.action_confirm()
            else:
                self._point_at(next(iter(under), ground))
                self._clicked = cell, self.spot
        elif self._holds_someone and gesture == "drag":
            # Only dragging one of the marked takes them all along.
            if self._selected().id not in self.model.marked:
                self.model.marked.clear()
            self._point_at(next((spot for spot in under if spot != self._selected().id), ground))
        elif self._holds_someone and self.tool:
            self._holds_someone = False
            self.action_confirm()

    def _hints(self) -> list[Hint]:
        if self.tool is None:
            tools = map(self.hint, ("move", "place", "area", "landmark", "zone(1)", "deploy"))
            others = map(self.hint, ("next", "undo", "take_off"))
            zoom = paired(self.hint("zoom(-1)"), self.hint("zoom(1)"))
            whole = [self.hint("fit")] if self.chart.is_zoomed else []
            act = [self.hint("confirm", msg("act"))] if self.state.active else []
            select = self.hint("cycle(1)")
            return [self.hint("leave"), *whole, *act, select, *tools, *others, zoom, self.hint("help")]
        hints = [("←↑↓→", msg("point"), ""), self.hint("cycle(1)", msg("target")), self.hint("confirm")]
        if isinstance(self.tool, Moving):
            hints.append(self.hint("move", msg("towards") if self.tool.away else msg("away")))
        if isinstance(self.tool, Aiming):
            hints.append(self.hint("area", msg("another")))
        if isinstance(self.tool, Marking) and self.tool.radius:
            hints.append(paired(self.hint("zone(1)", msg("radius")), self.hint("zone(-1)", msg("radius"))))
        if landmark := self._landmark():
            hints += [self.hint("take_off"), self.hint("reveal", "" if landmark.hidden else msg("hide"))]
        return [*hints, self.hint("form"), self.hint("leave", msg("cancel"))]


def open_map(runner: CommandRunner) -> None:
    """Open the map. If nobody has a place yet, ask first how far off the foes are."""
    everyone, screen = runner.session.state.combatants.values(), MapScreen(runner)
    runner.app.open(screen)
    if not any(who.at for who in everyone) and any(not who.in_party and not who.out for who in everyone):
        runner.app.in_turn(screen.action_deploy)
