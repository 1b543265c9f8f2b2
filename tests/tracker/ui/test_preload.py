"""What a start leaves for later."""

import subprocess
import sys

SCRIPT = """
import asyncio, sys
import rules.pentad, rules.tempo, tracker.cli, tracker.ui.launch, tracker.ui.screens.fight
from tracker.ui.preload import MODULES, preload
print(sum(name in sys.modules for name in MODULES))
asyncio.run(preload())
print(sum(name not in sys.modules for name in MODULES), "aiohttp" in sys.modules)
"""


def test_dialogs_are_imported_after_the_first_frame_and_the_server_is_not():
    told = subprocess.run([sys.executable, "-c", SCRIPT], capture_output=True, text=True, check=True).stdout
    assert told.split() == ["0", "0", "False"]
