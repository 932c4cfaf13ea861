"""A picture as one HTML file. Its script only shows and hides what Python has drawn."""

from html import escape
from importlib.resources import files
from string import Template

from gridhop.drawing import Picture, canvas


def html_file(title: str, picture: Picture) -> str:
    figure, captions = picture.film()
    drawing = canvas(figure.width, figure.height)
    drawing.append(figure.group)
    template = Template((files("gridhop") / "page.html").read_text(encoding="utf-8"))
    return template.substitute(
        title=escape(title),
        summary="".join(f"<p>{escape(line)}</p>" for line in [*picture.summary, *figure.notes]),
        drawing=drawing.as_svg(header=""),
        captions="".join(f"<li>{escape(caption)}</li>" for caption in captions),
        last=len(captions) - 1,
    )
