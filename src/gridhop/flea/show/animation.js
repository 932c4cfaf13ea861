// Python has drawn the board and the marks, and worked out each step's spot and colour.
function animation(data) {
  const [x, y, dx, dy] = data.numbers.map(BigInt);
  const marks = [...document.querySelectorAll("[data-first]")];
  const spot = (frame) => [data.spots[2 * frame] / 10, data.spots[2 * frame + 1] / 10];

  function short(number) {
    const digits = String(number);
    return digits.length <= 40 ? digits : `${digits.slice(0, 8)}...${digits.slice(-8)}`;
  }

  return (frame, step) => {
    const kind = data.kinds[data.colours[frame]];
    const values = { jumps: short(step), point: `(${short(x + step * dx)}, ${short(y + step * dy)})` };
    const [left, top] = spot(frame);
    for (const mark of marks) mark.style.display = Number(mark.dataset.first) <= frame ? "" : "none";
    for (const mark of document.querySelectorAll("[data-kind]")) {
      mark.style.display = mark.dataset.kind === kind ? "" : "none";
    }
    byId("flea").setAttribute("transform", `translate(${left} ${top})`);
    // A folded path is drawn one jump at a time, and a straight one from its start.
    const from = !data.isFolded ? 0 : frame === cut ? frame : Math.max(frame - 1, 0);
    const [fromLeft, fromTop] = spot(from);
    setAll(byId("path"), { d: `M${fromLeft} ${fromTop}L${left} ${top}` });

    const label = byId("label");
    label.textContent = kind === "white" ? `${values.jumps}: ${values.point}` : values.jumps;
    const size = Math.min(data.font, (1.4 * data.width) / label.textContent.length);
    const length = 0.7 * size * label.textContent.length;
    const fitsRight = left + 16 + length < data.width + data.margin;
    setAll(label, {
      "font-size": size,
      x: fitsRight ? left + 16 : Math.max(left - 16 - length, 0),
      y: top > 12 + size ? top - 13 : top + 12 + size,
    });
    return filled(data.caption, { ...values, colour: data.names[kind] });
  };
}

