"""`tracker sheet`: whole sheets to hand to players."""

from argparse import Namespace
from pathlib import Path

from rules.core.syntax.names import find_group
from rules.core.syntax.tokens import Token
from tracker.console.output import Output
from tracker.handouts.markdown import markdown
from tracker.handouts.page import html_page
from tracker.handouts.player_sheet import player_sheet
from tracker.storage.reader import SaveReader


def print_sheets(out: Output, call: Namespace, path: Path) -> None:
    state = SaveReader(path).history.state
    sheets = [player_sheet(state, who) for who in find_group(state, Token(call.who))]
    print((html_page if call.html else markdown)(sheets, out.language))
