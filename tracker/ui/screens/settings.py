"""The settings screen: the encounter's house rules, the language and the theme."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from rules.core.model.command import Command
from rules.core.protocol.action import Param
from rules.core.protocol.system import system_of
from rules.core.syntax.tokens import quote_if_needed
from rules.text import listing, msg, word_for
from tracker.i18n import LANGUAGES, language, use_language
from tracker.ui.screens.ask import Ask, Close
from tracker.ui.screens.picker import Picker, narrowing
from tracker.ui.widgets.choices import Choice

if TYPE_CHECKING:
    from tracker.ui.app import TrackerApp
    from tracker.ui.command_runner import CommandRunner

_LANGUAGE_NAMES = {"en": "English", "ru": "Русский"}
_THEME_NAMES = {"dark": msg("dark"), "light": msg("light")}


def settings_picker(app: "TrackerApp", runner: "CommandRunner | None" = None) -> Picker:
    def choices() -> Iterator[Choice]:
        if runner:
            yield Choice(msg("House rules, kept with this encounter"))
            state = runner.session.state
            for name, rule in system_of(state).house_rules.items():
                value = state.rules[name]
                told = word_for(value, rule.param.choices) if isinstance(value, str) else value
                yield Choice(
                    listing([rule.param.word, told], ": "),
                    partial(_change_rule, runner, rule.param),
                    rule.param.hint,
                )
        yield Choice(msg("The tracker"))
        spoken = msg("language: {name}", name=_LANGUAGE_NAMES[language()])
        yield Choice(spoken, partial(_next_language, app), " / ".join(_LANGUAGE_NAMES.values()))
        theme = msg("theme: {name}", name=_THEME_NAMES[app.settings.theme])
        yield Choice(
            theme,
            app.switch_theme,
            msg("Kept in {path}, where keys can be changed too.", path=str(app.settings.path)),
        )

    return Picker(msg("Settings"), narrowing(choices), stays=True)


async def _change_rule(runner: "CommandRunner", rule: Param) -> None:
    """Go to the rule's next value, or ask for its number."""
    current = runner.session.state.rules[rule.id]

    async def answer(typed: str, close: Close) -> None:
        await runner.perform(f"rule {rule.id} {quote_if_needed(typed.strip())}", close)

    if values := [word.id for word in rule.choices]:
        following = values[(values.index(str(current)) + 1) % len(values)]
        await runner.carry_out(Command("rule", {"name": rule.id, "value": following}))
    else:
        await runner.app.push_screen(Ask(rule.word, answer, str(current), rule.hint))


def _next_language(app: "TrackerApp") -> None:
    use_language(LANGUAGES[(LANGUAGES.index(language()) + 1) % len(LANGUAGES)])
    app.change_setting("language", language())
