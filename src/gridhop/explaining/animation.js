// Draws one step of a trace. The user's source and output only ever become text nodes.
function animation(run) {
  const { steps, words } = run;
  const MOST_CELLS_ACROSS = 40;

  function made(tag, className, ...children) {
    const element = document.createElement(tag);
    element.className = className;
    element.append(...children);
    return element;
  }

  function link(step, ...children) {
    if (step === null) return made("span", "", ...children);
    const element = made("a", "", ...children);
    element.href = "#";
    element.onclick = (event) => {
      event.preventDefault();
      go(step);
    };
    return element;
  }

  function visible(text) {
    return text.replaceAll(" ", "·").replaceAll("\n", "↵");
  }

  // The word that holds the character at `at` is marked, or else the end of the text.
  function marked(text, at, isLast = true) {
    const letters = [...text];
    if (at === null || at < 0 || at > letters.length - (isLast ? 0 : 1)) return [text];
    const isBlank = (index) => /\s/.test(letters[index] ?? " ");
    let [start, end] = [at, at + 1];
    while (!isBlank(at) && !isBlank(start - 1)) start--;
    while (!isBlank(at) && !isBlank(end)) end++;
    const inside = letters.slice(start, end).join("");
    const mark = made("mark", "", inside === "\n" ? "↵" : inside || " ");
    const after = letters.slice(inside === "\n" ? start : end).join("");
    return [letters.slice(0, start).join(""), mark, after];
  }

  function labelled(label, ...children) {
    return made("div", "text", made("h2", "", label), made("pre", "", ...children));
  }

  function outputPieces() {
    let offset = 0;
    return run.pieces.map(([text, step], number) => {
      const at = run.wrongAt === null ? null : run.wrongAt - offset;
      offset += [...text].length;
      const piece = link(step, ...marked(text, at, number === run.pieces.length - 1));
      piece.dataset.step = step;
      return piece;
    });
  }

  const pieces = outputPieces();
  const lines = run.source.map((text, index) => {
    const className = run.causeLines.includes(index + 1) ? "cause" : "";
    return made("div", className, made("span", "number", index + 1), text);
  });
  const source = made("pre", "source", ...lines);
  const effects = made("div", "effects");
  const values = made("div", "values");
  const texts = made("div", "texts", labelled(words.input, run.input));
  if (run.expected !== null) texts.append(labelled(words.expected, ...marked(run.expected, run.expectedAt)));
  texts.append(labelled(words.output, ...pieces));
  const notes = made("div", "notes", ...run.notes.map((note) => made("p", "", note)));
  document.querySelector("h1").after(texts, notes);
  document.getElementById("run").append(source);
  document.querySelector("nav").after(overButtons());
  document.getElementById("moves").before(effects, values);

  function overButtons() {
    const buttons = [[words.backOver, -1], [words.nextOver, 1]].map(([label, way]) => {
      const button = made("button", "", label);
      button.id = way < 0 ? "back-over" : "next-over";
      button.onclick = () => stepOver(way);
      return button;
    });
    document.addEventListener("keydown", (event) => {
      const way = { ArrowUp: -1, ArrowDown: 1 }[event.key];
      if (!way || event.target.matches("select") || event.altKey || event.ctrlKey) return;
      event.preventDefault();
      stepOver(way);
    });
    return made("nav", "", ...buttons);
  }

  function stepOver(way) {
    const depth = steps[frame]?.depth ?? Infinity;
    let wanted = frame + way;
    while (steps[wanted] && (steps[wanted].gap || steps[wanted].depth > depth)) wanted += way;
    go(wanted);
  }

  function showEffects(step) {
    const rows = [];
    const row = (label, ...children) => rows.push(made("p", "", made("b", "", label), " ", ...children));
    const listed = (items) => items.flatMap((item, index) => (index ? [", ", item] : [item]));
    if (step.reads?.length) {
      row(words.reads, ...listed(step.reads.map(([name, value, setAt]) => link(setAt, `${name} = ${value}`))));
    }
    if (step.writes?.length) row(words.writes, step.writes.map((pair) => pair.join(" = ")).join(", "));
    if (typeof step.condition === "boolean") row(words[step.condition]);
    if (step.printed) row(words.prints, visible(step.printed));
    if (step.errors) row(words.errors, visible(step.errors));
    effects.replaceChildren(...rows);
  }

  // Steps that are left out may have changed anything. Other calls have variables of their own.
  function valuesAt(frame) {
    let calls = [];
    for (let at = 0; at <= frame; at++) {
      const step = steps[at];
      if (step.gap) {
        calls = [];
        continue;
      }
      calls.length = step.depth + 1;
      const seen = (calls[step.depth] ??= new Map());
      for (const [name, value, setAt] of step.reads) note(seen, name, value, setAt, step.line);
      if (step.writes.some(([name]) => run.aliases.includes(name.match(/\w+/)?.[0]))) {
        for (const outer of calls) outer?.clear();
      }
      for (const [name, value] of step.writes) {
        for (const outer of calls) outer?.delete(name);
        note(seen, name, value, at, step.line);
      }
    }
    return calls.at(-1) ?? new Map();
  }

  // A whole container and its cells outdate each other.
  function note(seen, name, value, setAt, line) {
    const isPartOf = (part, whole) => part.startsWith(whole) && /^[[.]/.test(part.slice(whole.length));
    if (seen.get(name)?.value !== value) {
      for (const other of seen.keys()) if (isPartOf(other, name) || isPartOf(name, other)) seen.delete(other);
    }
    seen.set(name, { value, setAt, line });
  }

  function showValues(frame) {
    const grids = new Map();
    const plain = [];
    const changed = new Set(steps[frame].writes?.map(([name]) => name));
    for (const [name, { value, setAt, line }] of valuesAt(frame)) {
      const shown = link(setAt, changed.has(name) ? made("mark", "", value) : value);
      const [, array, row, column] = name.match(/^(\w+)\[(-?\d+)\]\[(-?\d+)\]$/) ?? [];
      if (!array) plain.push(made("div", "", made("span", "number", line), `${name} = `, shown));
      else grids.set(array, [...(grids.get(array) ?? []), [Number(row), Number(column), shown]]);
    }
    const tables = [...grids].map(([name, cells]) => grid(name, cells));
    values.replaceChildren(made("h2", "", words.variables), ...plain, ...tables);
  }

  function grid(name, cells) {
    const sorted = (index) => [...new Set(cells.map((cell) => cell[index]))].sort((a, b) => a - b);
    const [rows, columns] = [sorted(0), sorted(1).slice(0, MOST_CELLS_ACROSS)];
    const byPlace = new Map(cells.map(([row, column, shown]) => [`${row} ${column}`, shown]));
    const head = made("tr", "", ...[name, ...columns].map((label) => made("th", "", label)));
    const body = rows.map((row) => {
      const items = columns.map((column) => made("td", "", byPlace.get(`${row} ${column}`) ?? ""));
      return made("tr", "", made("th", "", row), ...items);
    });
    return made("table", "", head, ...body);
  }

  return (frame) => {
    const step = steps[frame];
    if (!step) return "";
    source.querySelector(".current")?.classList.remove("current");
    const line = lines[step.line - 1];
    if (line) {
      line.classList.add("current");
      source.scrollTop = line.offsetTop - source.clientHeight / 2;
    }
    for (const piece of pieces) piece.className = Number(piece.dataset.step) > frame ? "unplayed" : "";
    showEffects(step);
    showValues(frame);
    return step.gap ?? filled(words.line, step);
  };
}
