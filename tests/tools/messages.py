"""`make messages`: bring the Russian catalog up to date with the source, and compile it."""

from io import BytesIO
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

ROOT = Path(__file__).parents[2]
PO = ROOT / "tracker/locale/ru/LC_MESSAGES/tracker.po"
MO = PO.with_suffix(".mo")


def source_messages():
    """Every message id in the source, with the files that use it."""
    found = {}
    for path in sorted((*ROOT.glob("rules/**/*.py"), *ROOT.glob("tracker/**/*.py"))):
        for _, message, *_ in extract_from_file("python", path, keywords={"msg": None, "counted": (1, 2)}):
            found.setdefault(message, []).append((path.relative_to(ROOT).as_posix(), None))
    return found


def stored_catalog():
    with PO.open("rb") as file:
        return read_po(file)


def compiled(catalog):
    out = BytesIO()
    write_mo(out, catalog)
    return out.getvalue()


def main():
    old = stored_catalog()
    new = Catalog("ru", header_comment="# The tracker in Russian.", fuzzy=False)
    new.mime_headers = old.mime_headers
    for message, places in source_messages().items():
        known = old.get(message)
        new.add(message, known.string if known else None, list(dict.fromkeys(places)))
    with PO.open("wb") as file:
        write_po(file, new, width=0)
    MO.write_bytes(compiled(stored_catalog()))
    for message in new:
        if message.id and not (
            all(message.string) if message.pluralizable and message.string else message.string
        ):
            print("untranslated:", message.id)


if __name__ == "__main__":
    main()
