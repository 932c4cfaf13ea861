"""A picture as one HTML file that plays it, and needs no network."""

import json
import zlib
from collections.abc import Mapping, Sequence
from html import escape
from importlib.resources import files
from itertools import pairwise
from string import Template
from typing import NamedTuple

from gridhop import i18n
from gridhop.i18n import tr, tr_n
from gridhop.pictures.picture import Picture, left_out, short
from gridhop.pictures.svg import canvas
from gridhop.text import packaged_text

_STEP_SECONDS = 5, 3, 2, 1, 0.5, 0.2, 0.05, 0.01, 0.001
_USUAL_SECONDS = 0.5


class Played(NamedTuple):
    """All that differs between pages. The figure is markup, and all other words are text."""

    title: str
    figure: str
    summary: Sequence[str]
    steps: Sequence[int]  # The number of the step that each frame shows.
    # This package's animation.js defines `animation(data)`, which returns a function that draws a
    # frame and returns its caption. It may also have an animation.css.
    package: str
    data: Mapping[str, object]
    ending: str  # Why the steps end.
    first_frame: int = 0


def html_file(title: str, picture: Picture) -> str:
    animation = picture.animation()
    figure = animation.figure
    drawing = canvas(figure.width, figure.height)
    drawing.append(figure.group)
    markup = f'<figure role="img" aria-labelledby="caption">{drawing.as_svg(header="")}</figure>'
    summary = [*picture.summary, *figure.notes]
    return page_of(
        Played(
            title,
            markup,
            summary,
            animation.steps,
            animation.package,
            animation.data,
            animation.ending,
        )
    )


def page_of(played: Played) -> str:
    script = packaged_text(played.package, "animation.js") + packaged_text(
        "gridhop.pictures", "player.js"
    )
    has_style = (files(played.package) / "animation.css").is_file()
    words = {
        "title": played.title,
        "back": tr("Back"),
        "next": tr("Next"),
        "step": tr("Step"),
        "speed": tr("Each step takes"),
        "keys": tr("Keys: the arrows step, Home and End jump, and space plays or pauses."),
    }
    return Template(packaged_text("gridhop.pictures", "page.html")).substitute(
        {name: escape(text) for name, text in words.items()},
        language="zh-Hans" if i18n.current() == "zh" else "en",
        style=packaged_text(played.package, "animation.css") if has_style else "",
        summary="".join(f"<p>{escape(line)}</p>" for line in played.summary),
        speeds="".join(map(_speed_option, _STEP_SECONDS)),
        figure=played.figure,
        last=len(played.steps) - 1,
        last_step=escape(short(played.steps[-1])),
        data=_data(played).replace("<", r"\u003c"),  # So that no user's text can end the script.
        script=script,
    )


def _speed_option(seconds: float) -> str:
    selected = " selected" if seconds == _USUAL_SECONDS else ""
    words = escape(tr("{seconds:g} s", seconds=seconds))
    return f'<option value="{seconds:g}"{selected}>{words}</option>'


def _data(animation: Played) -> str:
    pairs = enumerate(pairwise(animation.steps), 1)
    cut = next((frame for frame, (a, b) in pairs if b > a + 1), None)
    count = left_out(animation.steps)
    cut_note = tr_n(
        "{steps} step is left out just before this one.",
        "{steps} steps are left out just before this one.",
        count,
        steps=short(count),
    )
    data = {
        "animation": animation.data,
        "kind": animation.package,
        "cut": cut,  # The first frame after the steps that are left out.
        "leftOut": str(count),
        "cutNote": cut_note if cut else "",
        "first": animation.first_frame,
        "ending": animation.ending,
        "play": tr("Play"),
        "pause": tr("Pause"),
    }
    # A page that is written anew must not take up where the old one left off.
    data["id"] = zlib.crc32(json.dumps(animation.data).encode())
    return json.dumps(data, ensure_ascii=False, separators=(",", ":"))
