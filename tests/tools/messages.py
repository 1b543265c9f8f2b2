"""`make messages`: bring the Russian catalogs up to date with the source, and compile them into one.

Each source folder has a catalog of its own. A message that several use is in that of the first.
"""

import gettext
from io import BytesIO
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.mofile import write_mo
from babel.messages.pofile import generate_po, read_po

ROOT = Path(__file__).parents[2]
FOLDER = ROOT / "tracker/locale/ru"
MO = FOLDER / "LC_MESSAGES/tracker.mo"
HEADER = r"""msgid ""
msgstr ""
"Language: ru\n"
"Content-Type: text/plain; charset=utf-8\n"
"Plural-Forms: nplurals=3; plural=(n%10==1 && n%100!=11 ? 0 : "
"n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2);\n"

"""


def source_messages():
    """Every message id in the source, with the name of the catalog that it belongs in."""
    found = {}
    for path in sorted((*ROOT.glob("rules/**/*.py"), *ROOT.glob("tracker/**/*.py"))):
        for _, message, *_ in extract_from_file("python", path, keywords={"msg": None, "counted": (1, 2)}):
            found.setdefault(message, ".".join(path.relative_to(ROOT).parent.parts))
    return found


def empty_catalog():
    return Catalog("ru", fuzzy=False)


def stored_catalog():
    """All the catalogs as one."""
    whole = empty_catalog()
    for path in sorted(FOLDER.glob("*.po")):
        with path.open("rb") as file:
            for message in read_po(file):
                if message.id and (message.id not in whole or is_translated(message)):
                    whole.delete(message.id)
                    whole[message.id] = message
    return whole


def is_translated(message):
    return bool(message.string) and (not message.pluralizable or all(message.string))


def compiled(catalog):
    out = BytesIO()
    write_mo(out, catalog)
    return out.getvalue()


def texts_of(data):
    """What a compiled catalog says, without its header, which has the time at which it was made."""
    return {**gettext.GNUTranslations(BytesIO(data))._catalog, "": ""}


def main():
    old, catalogs = stored_catalog(), {}
    for message, name in source_messages().items():
        known = old.get(message)
        added = catalogs.setdefault(name, empty_catalog()).add(message, known.string if known else None)
        if not is_translated(added):
            print(f"untranslated in {name}.po:", message)
    for path in FOLDER.glob("*.po"):
        path.unlink()
    for name, catalog in catalogs.items():
        body = "".join(generate_po(catalog, omit_header=True, width=0))
        (FOLDER / f"{name}.po").write_text(HEADER + body.rstrip() + "\n", "utf-8")
    data = compiled(stored_catalog())
    if texts_of(data) != texts_of(MO.read_bytes()):
        MO.write_bytes(data)


if __name__ == "__main__":
    main()
