"""`tracker sheet`: whole sheets to hand to players."""

from argparse import Namespace
from pathlib import Path

from attrs import evolve

from rules.core.model.combatant import DEAD
from rules.core.syntax.names import find_group
from rules.core.syntax.tokens import Token
from tracker.console.output import Output
from tracker.handouts.markdown import markdown
from tracker.handouts.page import html_page
from tracker.handouts.player_sheet import player_sheet
from tracker.storage.reader import SaveReader


def print_sheets(out: Output, call: Namespace, path: Path) -> None:
    state = SaveReader(path).history.state
    # A hero who fled or surrendered is still one of the party.
    living = (who for who in state.combatants.values() if who.in_party and who.out != DEAD.id)
    reunited = evolve(
        state, combatants={**state.combatants, **{who.id: evolve(who, out=None) for who in living}}
    )
    sheets = [player_sheet(state, state.who(who.id)) for who in find_group(reunited, Token(call.who))]
    print((html_page if call.html else markdown)(sheets, out.language))
