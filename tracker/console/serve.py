from argparse import Namespace
from pathlib import Path

from tracker.console.output import Output
from tracker.storage.folder import Folder


def serve(out: Output, call: Namespace, path: Path, folder: Folder) -> None:
    out.say(call.file)
