"""The picture of the players' pages, taken in Chromium from the real program."""

from base64 import b64encode

from tests.browser import PHONE, chromium, hosting

SCREEN = {"viewport": {"width": 1080, "height": 720}}
_FRAME = "border: 8px solid #39414f; margin: 12px"


def keep_pages(path):
    """A hero's page beside the table's. It opens a demo in the folder that TRACKER_SAVES names."""
    with hosting("demo", "pentad-boss") as (terminal, addresses), chromium() as visit:
        terminal.send(":cast fireball g1 roll=12\rn")
        terminal.wait_for("Mira's turn")
        table = visit(addresses["The table"], SCREEN)
        phone = visit(addresses["Mira"], PHONE, reduced_motion="reduce")
        # The page draws itself again once it has connected.
        phone.wait_for_timeout(500)
        phone.locator(".row", has_text="Attack, bow").first.tap()
        phone.locator("[name=roll]").fill("7")
        phone.locator("[name=dmg]").fill("4")
        both = visit("about:blank", {"viewport": {"width": 1700, "height": 800}})
        both.set_content(
            f'<main style="display: inline-flex">{_framed(phone, 28)}{_framed(table, 10)}</main>'
        )
        both.locator("main").screenshot(path=path, omit_background=True)


def _framed(page, rounding):
    source = f"data:image/png;base64,{b64encode(page.screenshot()).decode()}"
    return f'<img src="{source}" style="{_FRAME}; border-radius: {rounding}px">'
