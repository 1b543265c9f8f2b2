"""The numbers typed into a sheet, and the sheet that they would make."""

from collections.abc import Mapping
from typing import Any

from rules.core.commands import roster
from rules.core.commands.mobs import MOB_FLAG
from rules.core.commands.sheet import HP, INIT, SET, SIDE, WOUNDS
from rules.core.model.combatant import SIDES, Combatant
from rules.core.model.command import Args, Command
from rules.core.protocol.system import sheet_for, system_of
from rules.core.syntax.common import COPIES, GROUP
from rules.core.syntax.numbers import Amount
from rules.core.syntax.param import Param, Scope
from rules.core.syntax.tokens import Token, quote
from rules.text import Refusal, Text, dice_text, msg, word_for
from tracker.history.steps import trial_step
from tracker.language.completion import known_label
from tracker.session.session import Session

_ALWAYS = (SIDE, HP, WOUNDS, INIT)
_OF_A_NEWCOMER = (COPIES, *_ALWAYS, roster.HIDDEN, roster.RESERVE, MOB_FLAG)
# What is typed for each parameter, by its id. A flag that is set has any text.
Typed = Mapping[str, str]


class Draft:
    """Works out the `sheet` that the typing would make. If it cannot, `refusal` says why."""

    def __init__(self, session: Session, who: int | None, start: Args) -> None:
        """Begin from the combatant `who` or, for a newcomer, from `start`, the arguments of its `add`."""
        self.session, self.who, self._start = session, who, start
        system = system_of(session.state)
        self.action = system.actions[(SET if who else roster.ADD).id]
        general = _ALWAYS if who else _OF_A_NEWCOMER
        fields = [one.param for one in system.fields if not one.hidden]
        # A newcomer's attributes come straight after its name.
        shown: tuple[Param[Any], ...] = (*general, *fields) if who else (roster.NAME, *fields, *general)
        # The command's own version of each is used, since that of `set` also takes changes such as +5.
        self.params = {one.id: self.action.param(one.id) or one for one in shown}
        self.general = [self.params[one.id] for one in general]
        self.refusal: Text = ""
        self._decided_for: object = None
        blank = Combatant(0, "", SIDE.get(Command("", start), ""), 1, 1, fields=system.default_fields)
        self.combatant = session.state.who(who) if who else blank
        self.sheet = sheet_for(session.state, self.combatant)

    def stored(self) -> dict[str, str]:
        """Write out what each field holds until something is typed in it."""
        state, tr = self.session.state, self.session.language.tr
        values: dict[str, Any] = {**system_of(state).default_fields, **self._start}
        if self.who:
            who = state.who(self.who)
            values |= {**who.fields, SIDE.id: who.side, WOUNDS.id: who.max_hp - who.hp}
            if who.init_dice:
                values[INIT.id] = tr(dice_text(who.init_dice))
        if SIDE.id in values:
            values[SIDE.id] = tr(word_for(values[SIDE.id], SIDES))
        return {key: str(values.get(key, "")) for key in self.params}

    def command(self, typed: Typed) -> Command | None:
        """Build the command for what is typed, or None if nothing changed.

        A blank field changes nothing, unless it has a formula to follow again."""
        stored = self.stored() if self.who else {}
        scope = Scope(self.session.state, language=self.session.language.code)
        args = {
            key: self._read(self.params[key], text.strip(), scope)
            for key, text in typed.items()
            if text.strip() and text != stored.get(key)
        }
        cleared = (key for key, text in typed.items() if stored.get(key) and not text.strip())
        args |= {
            key: "" for key in cleared if isinstance(param := self.params[key], Amount) and param.is_clearable
        }
        if self.who:
            return self.action.command(GROUP.to((self.who,)) | args) if args else None
        if roster.NAME.id not in args:
            raise Refusal(msg("Give it a name."))
        kept = {key: value for key, value in self._start.items() if key not in self.params}
        return self.action.command(kept | args)

    def follow(self, typed: Typed) -> None:
        """Try the typing on scratch dice and update `sheet`, unless nothing has changed since last time."""
        if self._decided_for == (typed, self.session.version):
            return
        self._decided_for, self.refusal = (typed, self.session.version), ""
        state, who = self.session.state, self.who
        try:
            # The figures follow the typing before there is a name.
            named = typed if who or typed[roster.NAME.id].strip() else {**typed, **roster.NAME.to("…")}
            if command := self.command(named):
                step, decision = trial_step(self.session.history, command)
                state, who = decision.state, who or step.minted[0]
        except Refusal as refusal:
            self.refusal = refusal.reason
        else:
            self.combatant = state.who(who)
            self.sheet = sheet_for(state, self.combatant)

    def _read(self, param: Param[Any], text: str, scope: Scope) -> object:
        """Parse a field. As in any form, the start of a known side means that side unless it is in quotes."""
        known = known_label(scope, self.action, param, text, self.session.language)
        return param.parse(Token(quote(known)) if known else param.token_in_field(text), scope)
