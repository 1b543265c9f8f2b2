"""Writing a sheet for its player from the app."""

from rules.core.model.combatant import Combatant
from rules.text import msg
from tracker.storage.files import explained, free_names, safe_stem
from tracker.ui.command_runner import CommandRunner
from tracker.ui.dialogs.text import TextDialog


def open_handout(runner: CommandRunner, who: Combatant) -> None:
    # The template library is slow to import, and the editor must not wait for it.
    from tracker.handouts.page import html_page
    from tracker.handouts.player_sheet import player_sheet

    state = runner.session.state
    page = html_page([player_sheet(state, state.who(who.id))], runner.app.language)
    folder = runner.session.folder.path / "handouts"
    with explained(folder):
        folder.mkdir(parents=True, exist_ok=True)
        path = next(free_names(folder, safe_stem(who.name), ".html"))
        with path.open("x", encoding="utf-8") as file:
            file.write(page)
    lines = (
        msg("The sheet is written to:"),
        str(path.absolute()),
        "",
        msg("Open it in a browser to print it, or send it to the player."),
        msg("It has no notes and no secrets."),
    )
    runner.app.open(TextDialog(msg("A handout: {name}", name=who.name), lines))
