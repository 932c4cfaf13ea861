"""A picture as one HTML file that plays it, and needs no network."""

import json
import zlib
from html import escape
from importlib.resources import files
from itertools import pairwise
from string import Template

from gridhop import i18n
from gridhop.i18n import tr, tr_n
from gridhop.pictures.picture import Animation, Picture, left_out, short
from gridhop.pictures.svg import canvas

_STEP_SECONDS = 5, 3, 2, 1, 0.5, 0.2, 0.05, 0.01, 0.001
_USUAL_SECONDS = 0.5


def html_file(title: str, picture: Picture) -> str:
    animation = picture.animation()
    figure = animation.figure
    drawing = canvas(figure.width, figure.height)
    drawing.append(figure.group)
    script = _text(animation.package, "animation.js") + _text("gridhop.pictures", "player.js")
    words = {
        "title": title,
        "back": tr("Back"),
        "next": tr("Next"),
        "step": tr("Step"),
        "speed": tr("Each step takes"),
        "keys": tr("Keys: the arrows step, Home and End jump, and space plays or pauses."),
    }
    return Template(_text("gridhop.pictures", "page.html")).substitute(
        {name: escape(text) for name, text in words.items()},
        language="zh-Hans" if i18n.current() == "zh" else "en",
        summary="".join(f"<p>{escape(line)}</p>" for line in [*picture.summary, *figure.notes]),
        speeds="".join(map(_speed_option, _STEP_SECONDS)),
        drawing=drawing.as_svg(header=""),
        last=len(animation.steps) - 1,
        data=_data(animation).replace("<", r"\u003c"),  # So that no tile can end the script.
        script=script,
    )


def _speed_option(seconds: float) -> str:
    selected = " selected" if seconds == _USUAL_SECONDS else ""
    words = escape(tr("{seconds:g} s", seconds=seconds))
    return f'<option value="{seconds:g}"{selected}>{words}</option>'


def _text(package: str, name: str) -> str:
    return (files(package) / name).read_text(encoding="utf-8")


def _data(animation: Animation) -> str:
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
        "ending": animation.ending,
        "play": tr("Play"),
        "pause": tr("Pause"),
    }
    # A page that is written anew must not take up where the old one left off.
    data["id"] = zlib.crc32(json.dumps(animation.data).encode())
    return json.dumps(data, ensure_ascii=False, separators=(",", ":"))
