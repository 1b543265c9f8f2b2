"""A program running in a real pseudo-terminal. Where there is none, a test that wants one is skipped."""

import os
import re
import select
import signal
import struct
import subprocess
import time

import pyte
import pytest

if os.name == "posix":
    import fcntl
    import pty
    import termios

# What a terminal sends, or is sent.
ESCAPE = "\x1b"
DOWN, RIGHT, CTRL_SHIFT_UP = f"{ESCAPE}[B", f"{ESCAPE}[C", f"{ESCAPE}[1;6A"
WINDOW_LOST_FOCUS = f"{ESCAPE}[O"
COLOUR_CODE = re.compile(rb"\x1b\[(\d+;)*(3[0-8]|4[0-8]|9[0-7])(;\d+)*m")
FULL_SCREEN_MODE, MOUSE_MODE = 1049, 1000
# The kitty keyboard protocol numbers keys, and adds up the modifiers that are held.
LEFT_SHIFT, RIGHT_SHIFT, LEFT_CTRL, CAPS_LOCK = 57441, 57447, 57442, 57358
SHIFT_HELD, CTRL_HELD = 2, 5


def kitty_key(*numbers):
    """A key's number, and optionally its modifiers and the code of the character that it types."""
    return f"{ESCAPE}[{';'.join(map(str, numbers))}u"


def alt(letter):
    return ESCAPE + letter


def pasted(text):
    return f"{ESCAPE}[200~{text}{ESCAPE}[201~"


def dragged(start, end):
    """The left button pressed at one cell and released at another."""
    return "{0}[<0;{1};{2}M{0}[<0;{3};{4}m".format(ESCAPE, *start, *end)


class PseudoTerminal:
    def __init__(self, *command, size=(80, 24), **environment):
        if os.name != "posix":
            pytest.skip("needs a pseudo-terminal")
        self.master, slave = pty.openpty()
        fcntl.ioctl(slave, termios.TIOCSWINSZ, struct.pack("HHHH", size[1], size[0], 0, 0))
        inherited = {name: value for name, value in os.environ.items() if name not in ("COLUMNS", "LINES")}
        environment = {**inherited, "TERM": "xterm-256color", "COLORTERM": "truecolor", **environment}
        self.started = time.perf_counter()
        self.process = subprocess.Popen(
            list(map(str, command)),
            stdin=slave,
            stdout=slave,
            stderr=slave,
            env=environment,
            start_new_session=True,
        )
        os.close(slave)
        self.output = bytearray()
        self._screen = pyte.Screen(*size)
        self._stream, self._fed = pyte.ByteStream(self._screen), 0

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self.close_window()

    def close_window(self):
        """The program gets no signal, as when `make` has started it."""
        if self.master is not None:
            os.close(self.master)
        self.master = None

    @property
    def screen(self):
        self._stream.feed(bytes(self.output[self._fed :]))
        self._fed = len(self.output)
        return "\n".join(self._screen.display)

    def colour_at(self, start):
        """The colour of the last letter of `start`, in the row that begins with it."""
        row = next(row for row, line in enumerate(self.screen.splitlines()) if line.startswith(start))
        return self._screen.buffer[row][len(start) - 1].fg

    def resize(self, width, height):
        self._screen.resize(height, width)
        fcntl.ioctl(self.master, termios.TIOCSWINSZ, struct.pack("HHHH", height, width, 0, 0))
        self.process.send_signal(signal.SIGWINCH)

    def has_left(self, mode):
        """Whether the program has switched a mode off since it last switched it on."""
        on, off = (self.output.rfind(f"{ESCAPE}[?{mode}{end}".encode()) for end in "hl")
        return off > on

    def send(self, keys):
        os.write(self.master, keys.encode(errors="surrogateescape"))

    def read(self, timeout):
        """Take in what arrives within `timeout`, and say whether anything did."""
        if not select.select([self.master], [], [], timeout)[0]:
            return False
        try:
            data = os.read(self.master, 1 << 20)
        except OSError:
            return False
        self.output += data
        return bool(data)

    def wait_for(self, text, patience=60):
        self.wait_until(lambda: text in self.screen, patience, f"{text!r} never appeared")

    def wait_until(self, holds, patience=10, failure="it never came to that"):
        deadline = time.monotonic() + patience
        while not holds():
            assert time.monotonic() < deadline, f"{failure}:\n{self.screen}"
            assert self.read(0.1) or self.process.poll() is None, f"it quit:\n{self.screen}"

    def wait_for_exit(self, patience=60):
        deadline = time.monotonic() + patience
        while self.read(0.05) or self.process.poll() is None:
            assert time.monotonic() < deadline, self.screen
        return self.process.returncode

    def wait_for_descendants(self, patience=20):
        """The terminal reads as closed only once no process holds it, and workers inherit it."""
        deadline = time.monotonic() + patience
        while not select.select([self.master], [], [], 0.1)[0] or self.read(0):
            assert time.monotonic() < deadline, "a process has outlived the program"
