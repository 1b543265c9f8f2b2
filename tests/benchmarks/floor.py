"""The floor: a Textual app of one `Static` that changes on a key."""

from textual.app import App
from textual.widgets import Static


class Floor(App):
    presses = 0

    def compose(self):
        yield Static("step 0")

    def on_key(self):
        self.presses += 1
        self.query_one(Static).update(f"step {self.presses}")


if __name__ == "__main__":
    Floor().run()
