"""Wrap and pad text by its width on screen, where a Chinese character takes two columns."""

import re

from rich.cells import cell_len, chop_cells

# A line may break after a blank, or beside a Chinese character unless that strands punctuation.
_PIECE = re.compile(
    r"[（“《]*(?:[\u3400-\u9fff]|[^\s\u3400-\u9fff（“《，。；：、]+|\S)[，。；：、！？）”》]*\s*"
)


def wrapped(text: str, columns: int) -> list[str]:
    lines = [""]
    for piece in _PIECE.findall(" ".join(text.split())):
        for part in chop_cells(piece, columns) if cell_len(piece.rstrip()) > columns else [piece]:
            if cell_len(lines[-1] + part.rstrip()) > columns:
                lines.append("")
            lines[-1] += part
    return [line.strip() for line in lines]


def padded(text: str, columns: int) -> str:
    return text + " " * (columns - cell_len(text))
