// Replays the moves on an empty board that Python has drawn.
function animation(data) {
  const { width, cell, parts } = data;
  const offsets = { A: -width, B: width, L: -1, R: 1 };
  const corner = (index) => [(index % width) * cell, Math.floor(index / width) * cell];
  const texts = parts[0].cells.map((_, index) => {
    const text = document.createElementNS(byId("tiles").namespaceURI, "text");
    const [left, top] = corner(index);
    setAll(text, { x: left + cell / 2, y: top + data.baseline });
    return byId("tiles").appendChild(text);
  });

  const unplayed = document.createElement("span");
  unplayed.className = "unplayed";
  unplayed.textContent = data.unplayed;

  function place(id, index) {
    byId(id).style.display = index === null ? "none" : "";
    byId(id).setAttribute("transform", `translate(${corner(index ?? 0).join(" ")})`);
  }

  function listMoves(frame) {
    const mark = document.createElement("mark");
    const spelt = (from, to) =>
      from < cut && cut <= to
        ? `${listed.slice(from, cut - 1).join("")} … ${listed.slice(cut - 1, to).join("")}`
        : listed.slice(from, to).join("");
    mark.textContent = frame ? listed[frame - 1] : "";
    const before = spelt(0, Math.max(frame - 1, 0)) + (frame === cut ? " … " : "");
    const after = spelt(frame, listed.length);
    byId("moves").replaceChildren(before, frame ? mark : "", after, data.unplayed && unplayed);
    byId("moves").scrollTop = frame ? mark.offsetTop - byId("moves").clientHeight / 2 : 0;
  }

  data.letters = [...data.letters];
  const listed = data.tiles.length ? data.tiles : data.letters;
  return (frame, step) => {
    // After a cut, the second part starts from a board of its own.
    const part = frame < cut ? parts[0] : parts[1];
    const count = frame < cut ? frame : frame - cut + 1;
    const cells = [...part.cells];
    let gap = cells.indexOf(null);
    let moved = null;
    for (const move of part.moves.slice(0, count)) {
      moved = gap;
      gap += offsets[move];
      [cells[moved], cells[gap]] = [cells[gap], null];
    }
    const isIllegal = count > part.moves.length;
    cells.forEach((tile, index) => {
      if (texts[index].textContent !== (tile ?? "")) texts[index].textContent = tile ?? "";
    });
    place("hole", gap);
    place("ring", isIllegal ? null : moved);
    place("cross", isIllegal ? gap : null);
    listMoves(frame);
    if (isIllegal) return data.illegal;
    if (moved === null) return data.start;
    const values = { number: step, letter: data.letters[frame - 1], tile: cells[moved] };
    return filled(data.captions[part.moves[count - 1]], values);
  };
}

