"""Pictures of the players' pages, taken in Chromium from the real program."""

from tests.browser import PHONE, TELEVISION, chromium, hosting


def keep_pages(images):
    """Writes phone.png and television.png. It opens a demo in the folder that TRACKER_SAVES names."""
    with hosting("demo", "tempo") as (_, addresses), chromium() as visit:
        visit(addresses["The table"], TELEVISION).screenshot(path=images / "television.png")
        phone = visit(addresses["Ivan"], PHONE, device_scale_factor=2, reduced_motion="reduce")
        # The page draws itself again once it has connected.
        phone.wait_for_timeout(500)
        phone.locator("summary").first.tap()
        phone.locator("[open] [name=roll]").fill("7")
        phone.screenshot(path=images / "phone.png")
