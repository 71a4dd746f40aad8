"""What Safari needs of every stylesheet, which Chromium would never show."""

import re
from pathlib import Path

STYLES = "".join(path.read_text("utf-8") for path in Path("static/css").rglob("*.css"))
RULES = re.findall(r"([^{}]+)\{([^{}]*)\}", re.sub(r"/\*.*?\*/", "", STYLES, flags=re.DOTALL))


def values(name, selector=""):
    bodies = [body for selectors, body in RULES if re.search(selector, selectors)]
    return {
        each.strip() for body in bodies for each in re.findall(rf"(?<![\w-]){name}:([^;]+)", body)
    }


def test_no_text_decoration_shorthand_carries_a_style_or_color():
    assert values("text-decoration") <= {"none", "underline", "line-through"}


def test_selects_are_drawn_by_us_so_that_their_height_holds():
    assert values("appearance", r"\bselect\b") == {"none"}


def test_nothing_outranks_the_16_px_of_controls_on_a_touch_screen():
    forced = {each for each in values("font-size") | values("font") if "!important" in each}
    assert forced == {"max(1rem, 16px) !important"}
