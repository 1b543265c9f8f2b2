"""The values that a form offers for a field, given what is typed in it."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any

from rules.core.commands.party import SOURCE
from rules.core.commands.roster import FROM
from rules.core.protocol.system import system_of
from rules.core.syntax.combatants import Naming
from rules.core.syntax.formulas import FormulaText
from rules.core.syntax.param import Extent, Param, Scope, Signature
from rules.core.syntax.suggestions import name_matches
from rules.core.syntax.tokens import Token, quote
from rules.core.syntax.words import InnerCommand, InnerCommands, Listed
from rules.text import fold
from tracker.language.completion import Completion, complete, names_in_formula, values_for
from tracker.language.formatter import write_step
from tracker.language.grammar import AMEND, ODDS, STEP
from tracker.storage.library import Library
from tracker.ui.command_runner import CommandRunner
from tracker.ui.forms.questions import FormQuestion

_MOST_STEPS = 30


def takes_words(param: Param[Any]) -> bool:
    """Say whether a parameter's value is a run of words, each of which is completed by itself."""
    return isinstance(param, InnerCommand | InnerCommands | FormulaText) or (
        isinstance(param, Listed) and param.extent is Extent.UP_TO_AN_OPTION
    )


class Options:
    """Finds the values to offer in the fields of one form."""

    def __init__(self, runner: CommandRunner, signature: Signature) -> None:
        self._session, self._language, self._signature = runner.session, runner.app.language, signature
        self._model = runner.model

    def matching(self, question: FormQuestion, text: str, scope: Scope) -> list[Completion]:
        """List the values that could replace the last word or item of `text`."""
        param = question.param
        if isinstance(param, InnerCommand | InnerCommands):
            return self._commands(param, text, scope)
        if param is STEP:
            return self._steps(text.strip())
        if isinstance(formula := param.settled(scope.args), FormulaText):
            return names_in_formula(scope, self._signature, formula, text, self._language)
        separators = ", " if takes_words(param) else "," if param.is_list else ""
        start = len(text) - len(text[max(map(text.rfind, separators), default=-1) + 1 :].lstrip())
        listed = {item.text for item in Token(text[:start]).items} if isinstance(param, Naming) else set()
        values = (value for value in self._values(param, text[start:], scope) if value not in listed)
        return [Completion(start, self._as_typed(question, value, scope)) for value in values]

    def _values(self, param: Param[Any], typed: str, scope: Scope) -> Iterable[str]:
        if param is FROM or param is SOURCE:
            names = self._creatures if param is FROM else self._encounters
            starting = [name for name in names if fold(name).startswith(fold(typed))]
            return starting or name_matches(typed, {fold(name): name for name in names})
        return values_for(scope, param, typed, self._language)

    def _as_typed(self, question: FormQuestion, value: str, scope: Scope) -> str:
        if '"' in value or "," in value:
            return question.plainest(Token(quote(value)), scope, self._language)
        return question.as_read(value, scope, self._language)

    def _steps(self, typed: str) -> list[Completion]:
        """List the steps whose number starts as typed: an exact match first, and then the newest."""
        numbers = [one for one in range(self._session.history.at, 0, -1) if str(one).startswith(typed)]
        numbers.sort(key=lambda number: str(number) != typed)
        return [Completion(0, str(one), self._model.digest(one).outcome) for one in numbers[:_MOST_STEPS]]

    def _commands(self, param: Param[Any], text: str, scope: Scope) -> list[Completion]:
        history, number = self._session.history, scope.args.get(STEP.id, 0)
        if not text and self._signature is AMEND and 0 < number <= history.at:
            # An amendment is most often a small change to what the step was.
            old = history.line[number - 1].step.command
            line = write_step(history.state_at(number - 1), old, self._language)
            return [Completion(0, self._language.tr(line))]
        # Any command that takes one action will do to stand before it, and `odds` needs nothing else.
        lead = f"{self._signature.id if isinstance(param, InnerCommands) else ODDS.id} "
        found = complete(scope.state, lead + text, self._language)
        return [Completion(one.start - len(lead), one.word, one.hint) for one in found]

    @cached_property
    def _creatures(self) -> list[str]:
        library = Library(self._session.state, self._session.folder.library, self._language)
        return [creature.names[0] for creature in library.creatures]

    @cached_property
    def _encounters(self) -> list[str]:
        session = self._session
        others = (one for one in session.folder.encounters() if one.path != session.save.path)
        return [one.title for one in others if one.rules == system_of(session.state).id]
