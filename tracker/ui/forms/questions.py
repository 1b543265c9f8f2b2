"""What a form asks for a command, and the command that its answers make. Nothing here is a widget."""

import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from attrs import evolve, frozen

from rules.core.mechanics.abilities import WITH
from rules.core.model.command import Command
from rules.core.model.state import State
from rules.core.syntax.binder import Bound, Incomplete
from rules.core.syntax.common import FORCE, HOW_TO_OVERRULE
from rules.core.syntax.numbers import Amount, DiceText, Faces
from rules.core.syntax.param import Extent, Param, Scope, Signature
from rules.core.syntax.tokens import Token
from rules.core.syntax.words import Choice, Flag, InnerCommands, Listed
from rules.text import Listing, Refusal, Text, Word, captioned, dice_text, listing, msg
from tracker.i18n import Language
from tracker.language.completion import require_sure_names, scope_of
from tracker.language.parser import read_command

TICKED = "yes"
_KEY = re.compile(r"(?P<key>[\w-]+)=(?P<value>\w*)")
# What a blank field stands for, by its parameter's id. A choice between flags has the ids of them all.
_IF_BLANK = {
    WITH.id: msg("the first that suits"),
    "hit/miss": msg("as the dice fall"),
    "quick/windup": msg("a plain strike"),
    "called/hip": msg("a plain shot"),
    "far/near": msg("by the map, or medium"),
    "melee/ranged": msg("shoots if it has a cost"),
    "ranged/thrown": msg("no, melee only"),
    "sheet-only/hidden/badge": msg("sheet and status panel"),
}


def title_of(param: Param[Any], language: Language) -> str:
    title = language.tr(param.title) or language.tr(param.word).replace("-", " ").capitalize()
    return title.replace("_", " ")


@frozen(eq=False)
class FormQuestion:
    """One row of a form. Its answer is text, which is empty where nothing is given."""

    param: Param[Any]
    title: str
    # Where it is a choice between flags that exclude each other: each of them, by its title.
    flags: Mapping[str, Flag] | None = None

    @property
    def ids(self) -> list[str]:
        return [flag.id for flag in self.flags.values()] if self.flags else [self.param.id]

    @property
    def if_blank(self) -> Text:
        if isinstance(self.param, Faces):
            return msg("if thrown at the table")
        return _IF_BLANK.get(self.param.id, msg("none of these") if self.flags else "")

    def bound(self, answer: str, state: State) -> Bound:
        if not (answer := answer.strip()):
            return {}
        if self.flags:
            return {self.flags[self.value(answer, Scope(state))].id: Token(TICKED)}
        return {self.param.id: self.param.token_in_field(answer)}

    def value(self, answer: str, scope: Scope) -> Any:
        """Parse the field's text. A refusal names the field by its title, not by its word in a command."""
        param = self.param.settled(scope.args)
        return param.but(word=Word(self.title, self.title)).parse(param.token_in_field(answer), scope)

    def check(self, answer: str, scope: Scope) -> None:
        """Raise the refusal for a text that `scope` had to leave out as unreadable."""
        if answer.strip() and self.param.id not in scope.args and not isinstance(self.param, InnerCommands):
            self.value(answer.strip(), scope)

    def answer_in(self, bound: Bound, scope: Scope, language: Language) -> str:
        if self.flags:
            return next((title for title, flag in self.flags.items() if flag.id in bound), "")
        if self.param.id not in bound:
            return ""
        if isinstance(self.param, Flag):
            return TICKED
        return self.plainest(bound[self.param.id], scope, language)

    def plainest(self, token: Token, scope: Scope, language: Language) -> str:
        """Write a value without its quotes, unless it would then mean something else."""
        if self.param.is_literal:
            return token.text
        if self.param.extent is Extent.REST:
            return token.raw
        plain = ", ".join(item.text for item in token.items) if self.param.is_list else token.text
        if isinstance(self.param, DiceText | Amount):
            plain = language.tr(dice_text(plain))
        plain = self.as_read(plain, scope, language)
        with suppress(Refusal):
            if self.value(plain, scope) == self.param.settled(scope.args).parse(token, scope):
                return plain
        return token.raw

    def as_read(self, value: str, scope: Scope, language: Language) -> str:
        """Write a keyword with spaces for the hyphens that only the command line needs."""
        param = self.param.settled(scope.args)
        words = param.choices if isinstance(param, Choice) else ()
        return next((language.tr(word.in_prose) for word in words if language.tr(word) == value), value)


def questions_of(signature: Signature, language: Language) -> list[FormQuestion]:
    """List a form's rows: the target first, then the weapon or tool, and the rest in their own order."""
    params = sorted(signature.params, key=lambda one: (not one.positional, not _is_a_tool(one)))
    flags = {param.id: param for param in params if isinstance(param, Flag)}
    # Flags that exclude each other share one row.
    choices: dict[str, FormQuestion] = {}
    for flag in flags.values():
        if rivals := [flags[other.id] for other in flag.excludes if other.id in flags]:
            choice = _choice_between([flag, *rivals], language)
            choices |= dict.fromkeys(choice.ids, choice)
    rows = (choices.get(one.id) or FormQuestion(one, title_of(one, language)) for one in params)
    return list(dict.fromkeys(rows))


def command_from(
    state: State, signature: Signature, fixed: Bound, answers: Mapping[FormQuestion, str]
) -> Command:
    bound = bound_from(state, fixed, answers)
    scope = scope_of(state, signature, bound)
    for question, answer in answers.items():
        question.check(answer, scope)
        if not answer.strip() and question.param.is_missing(bound):
            raise Incomplete(msg("Fill in “{title}”.", title=question.title))
    titles = {key: question.title for question in answers for key in question.ids if key in bound}
    for param in signature.params:
        for other in param.excludes:
            if param.id in titles and other.id in titles:
                clash = msg("“{one}” and “{other}” do not go together.")
                raise Refusal(clash.fill(one=titles[param.id], other=titles[other.id]))
    command = read_command(state, signature, bound)
    require_sure_names(state, signature, bound)
    return command


def bound_from(state: State, fixed: Bound, answers: Mapping[FormQuestion, str]) -> Bound:
    """Turn the answers into tokens, leaving out a choice of flags that is only half typed."""
    bound = dict(fixed)
    for question, answer in answers.items():
        with suppress(Refusal):
            bound |= question.bound(answer, state)
    return bound


def question_at_fault(reason: Text, answers: Mapping[FormQuestion, str], scope: Scope) -> FormQuestion | None:
    """Find the first field whose text cannot be read, or else the one that a refusal names."""
    for question, answer in answers.items():
        try:
            question.check(answer, scope)
        except Refusal:
            return question
    return next((question for question in answers if _is_placed_at(reason, question.param.word)), None)


def _is_placed_at(reason: Text, key: Word) -> bool:
    return reason == key or (
        isinstance(reason, Listing) and any(_is_placed_at(one, key) for one in reason.items)
    )


def refusal_in_a_form(reason: Text, signature: Signature, language: Language) -> str:
    """Reword a refusal for a form: `hp=12` becomes that field's title, and a flag is to be ticked."""
    if isinstance(reason, Listing) and reason.items[-1:] == (HOW_TO_OVERRULE,):
        advice = msg("To do it anyway, tick “{title}” under “More”.", title=FORCE.title)
        reason = evolve(reason, items=(*reason.items[:-1], advice))
    titles = {language.tr(param.word): title_of(param, language) for param in signature.params}

    def titled(found: re.Match[str]) -> str:
        if found["key"] not in titles:
            return found[0]
        return language.tr(captioned(msg("“{title}”", title=titles[found["key"]]), found["value"]))

    return _KEY.sub(titled, language.tr(reason))


def _is_a_tool(param: Param[Any]) -> bool:
    """Say whether a parameter names something on the actor's sheet, such as a weapon."""
    return isinstance(param, Listed) and param.known is not None and not param.open and not param.rare


def _choice_between(flags: list[Flag], language: Language) -> FormQuestion:
    titled = {title_of(flag, language): flag for flag in flags}
    hint: Text = listing((captioned(title, flag.hint) for title, flag in titled.items()), "; ")
    word = Word("/".join(flag.id for flag in flags), "")
    param = Choice(word, hint, known=lambda state, who: titled, rare=all(flag.rare for flag in flags))
    return FormQuestion(param, language.tr(flags[0].choice_title or msg("Special")), titled)
