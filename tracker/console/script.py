"""`tracker run`: commands from standard input, each on disk before it is answered."""

import io
import re
import sys
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import cast
from unicodedata import normalize

from rules import limits
from rules.registry import load_system
from rules.text import Refusal, Text, msg, spaced
from tracker.campaign.outdated import outdated_at
from tracker.console.output import Output
from tracker.i18n import Language
from tracker.present.contract import state_json
from tracker.session import start
from tracker.session.context import require_rules
from tracker.session.session import Session
from tracker.storage.books import party_under_book, read_book_file, state_from_book
from tracker.storage.decoding import decode
from tracker.storage.files import explained
from tracker.storage.folder import SUFFIX, Folder
from tracker.storage.lines import to_json
from tracker.storage.manage import new_history

_LINE_ENDS = (b"\n", b"\n\0")


def run(session: Session, as_json: bool, keep_going: bool) -> int:
    status, out = 0, Output(session.language)
    with closing(session):
        for notice in (*session.notices(), *_party_notices(session)):
            out.complain(notice)
        for number, line in enumerate(_arriving_lines(session.language), 1):
            if not line.strip() or line.lstrip().startswith("#"):
                continue
            try:
                done = session.execute(line)
            except Refusal as refusal:
                status = 1
                out.complain(msg("line {line}: {reason}", line=number, reason=refusal.reason))
                if as_json:
                    _reply(session, ok=False, error=out.language.tr(refusal.reason))
                if not keep_going:
                    break
            else:
                if as_json:
                    text = "\n".join(map(out.language.tr, done.lines))
                    _reply(session, ok=True, text=text, result=done.result)
                else:
                    out.say(*done.lines)
    return status


def session_for(
    folder: Folder,
    name: str,
    path: Path,
    rules: str | Path | None,
    source: str | None,
    seed: int | None,
    language: Language,
) -> Session:
    """Open the encounter at `path`, first making it if it is missing and the call says how.

    `rules` is a system's id, or the path of a book.
    """
    with explained(path):
        missing = not path.exists() or (path.is_file() and not path.stat().st_size)
    # What follows a campaign's name is all title, even with a slash in it.
    typed = path.name if path == Path(name) else name.split("/", 1)[-1]
    title = normalize("NFC", typed).removesuffix(SUFFIX)[: limits.NAME_LENGTH].strip() or path.name
    if missing and source:
        prepare = (
            partial(party_under_book, path=rules, language=language) if isinstance(rules, Path) else None
        )
        history = start.encounter_with_party(title, folder.existing(source, near=path), seed, prepare)
        require_rules(_system_of(rules, language), history.header.rules, source)
        return start.create_session(folder, history, language, path)
    if missing and rules:
        state = (
            state_from_book(rules, language) if isinstance(rules, Path) else load_system(rules).new_state()
        )
        return start.create_session(folder, new_history(title, state, seed=seed), language, path)
    session = start.open_session(folder, folder.existing(name) if missing else path, language)
    try:
        require_rules(_system_of(rules, language), session.history.header.rules, name)
    except Refusal:
        session.close()
        raise
    if source:
        Output(language).complain(msg("“{name}” already exists, so --from is not used.", name=name))
    return session


def _system_of(rules: str | Path | None, language: Language) -> str | None:
    return read_book_file(rules, language).extends if isinstance(rules, Path) else rules


def _party_notices(session: Session) -> Iterator[Text]:
    if stale := outdated_at(session.folder, session.save.path, session.history):
        yield stale.warning
        yield from (spaced(" ", change) for change in stale.changes)


def _reply(session: Session, **reply: object) -> None:
    state = state_json(session.state, session.history.at, session.language)
    print(to_json({**reply, "state": state}), flush=True)


def _arriving_lines(language: Language) -> Iterator[str]:
    """Read standard input, giving each run of whole lines as soon as it has arrived."""
    stream, pending = cast(io.BufferedReader, sys.stdin.buffer), bytearray()
    while True:
        chunk = stream.read1(limits.FILE_BYTES)
        pending += chunk
        if len(pending) - pending.rfind(b"\n") > limits.FILE_BYTES:
            raise limits.line_too_long()
        if pending and (not chunk or pending.endswith(_LINE_ENDS)):
            text = decode(bytes(pending), language.code).text
            yield from re.split(r"\r\n?|\n", text.removesuffix("\n").removesuffix("\r"))
            pending.clear()
        if not chunk:
            return
