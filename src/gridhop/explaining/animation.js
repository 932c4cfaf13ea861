// Draws one step of a trace. The user's source and output only ever become text nodes.
function animation(run) {
  const { steps, words } = run;

  function made(tag, className, ...children) {
    const element = document.createElement(tag);
    element.className = className;
    element.append(...children);
    return element;
  }

  // The browser's Back returns from a link.
  function link(step, ...children) {
    if ((step ?? null) === null) return made("span", "", ...children);
    const element = made("a", "", ...children);
    element.href = "#";
    element.onclick = (event) => {
      event.preventDefault();
      history.replaceState({ frame }, "");
      history.pushState({ frame: step }, "");
      go(step);
    };
    return element;
  }
  window.addEventListener("popstate", (event) => event.state && go(event.state.frame));

  // This moves only the box, and only if it must.
  function bringIntoView(element, box) {
    const [own, outer] = [element, box].map((one) => one.getBoundingClientRect());
    if (own.top < outer.top || own.bottom > outer.top + box.clientHeight) {
      box.scrollTop += own.top - outer.top - (box.clientHeight - own.height) / 2;
    }
    if (own.width < outer.width && (own.left < outer.left || own.right > outer.right)) {
      box.scrollLeft += own.left - outer.left - outer.width / 2;
    }
  }

  // The input, the outputs and the notes.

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
    const text = made("pre", "", ...children);
    if (!text.textContent) text.append(made("i", "", words.nothing));
    return made("div", "text", made("h2", "", label), text);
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

  // After its first line, a note quotes code.
  function note(text) {
    const [sentence, ...quoted] = text.split("\n");
    return [made("p", "", sentence), ...(quoted.length ? [made("pre", "", quoted.join("\n"))] : [])];
  }

  function notesBox() {
    const texts = steps.length ? [...run.notes, words.advice] : run.notes;
    const box = made("details", "notes", made("summary", "", words.notes), made("div", "", ...texts.flatMap(note)));
    box.open = !steps.length || innerWidth > 700;
    return box;
  }

  // The controls.

  function overButton(label, way) {
    const button = made("button", "", label);
    button.id = way < 0 ? "back-over" : "next-over";
    button.onclick = () => stepOver(way);
    return button;
  }

  function stepOver(way) {
    const depth = steps[frame]?.depth ?? Infinity;
    let wanted = frame + way;
    while (steps[wanted] && (steps[wanted].gap || steps[wanted].depth > depth)) wanted += way;
    go(wanted);
  }

  document.addEventListener("keydown", (event) => {
    const way = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (!way || event.target.matches("select") || event.altKey || event.ctrlKey) return;
    event.preventDefault();
    stepOver(way);
  });

  // What a step does.

  function effectsOf(step) {
    const rows = [];
    const row = (label, ...children) => rows.push(made("p", "", made("b", "", label), " ", ...children));
    const listed = (items) => items.flatMap((item, index) => (index ? [", ", item] : [item]));
    if (step.reads) {
      row(words.reads, ...listed(step.reads.map(([name, value, setBy]) => link(setBy, `${name} = ${value}`))));
    }
    if (step.writes) row(words.writes, step.writes.map((pair) => pair.join(" = ")).join(", "));
    if ("condition" in step) row(words[step.condition]);
    if (step.returns) row(words.returns, step.returns);
    if (step.printed) row(words.prints, visible(step.printed));
    if (step.errors) row(words.errors, visible(step.errors));
    return rows;
  }

  // What the program holds. A holder is one thing in memory, and a key names a cell of it.

  function held(holder, key, at) {
    const changes = run.holders[holder][key] ?? [];
    let [low, high] = [0, changes.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (changes[middle][0] <= at) low = middle + 1;
      else high = middle;
    }
    const [, text = "", setBy = null] = changes[low - 1] ?? [];
    return { text, setBy };
  }

  function callsAt(step) {
    const calls = [];
    for (let index = step.call ?? null; index !== null; index = run.calls[index][0]) {
      const [, name, leftOut, ...variables] = run.calls[index];
      calls.push({ name, leftOut, variables });
    }
    return calls; // The running one is first, and the globals are last.
  }

  const readHolders = new Set(steps.flatMap((step) => (step.marks ?? []).map(([holder]) => holder)));

  const isEverSet = (changes) => changes.length > 1 || changes[0][2] !== null;
  const used = run.holders.map((cells, holder) => readHolders.has(holder) || Object.values(cells).some(isEverSet));

  function variableRow(name, holder, at, isRead) {
    const { text, setBy } = held(holder, "", at);
    const remark = { _: words.unset, "?": words.unshown }[text];
    const shown = remark ? made("i", "", remark) : setBy === at ? made("mark", "", text) : text;
    const row = made("div", isRead(holder, "") ? "read" : "", `${name} = `, link(setBy, shown));
    row.dataset.name = name;
    return row;
  }

  // A table has room for the most that it ever holds, so that nothing moves.
  const rooms = new Map();
  function roomFor(holder) {
    if (!rooms.has(holder)) {
      const room = { rows: 0, columns: 0, width: 1 };
      for (const [key, changes] of Object.entries(run.holders[holder])) {
        if (!/^\d/.test(key)) continue;
        const [column, row = -1] = key.split(",").map(Number).reverse();
        room.rows = Math.max(room.rows, row + 1);
        room.columns = Math.max(room.columns, column + 1);
        for (const [, text] of changes) room.width = Math.max(room.width, Math.min(text.length, 12));
      }
      rooms.set(holder, room);
    }
    return rooms.get(holder);
  }

  function tableOf(names, holder, at, isRead) {
    const shape = held(holder, "shape", at).text;
    const room = roomFor(holder);
    const upTo = (count) => [...Array(count).keys()];
    const cell = (key) => {
      const { text, setBy } = held(holder, key, at);
      const className = setBy === at ? "written" : isRead(holder, key) ? "read" : "";
      return made("td", className, ...(text ? [link(setBy, text)] : []));
    };
    const title = (column) => {
      const element = made("th", "", column);
      element.style.minWidth = `${room.width}ch`;
      return element;
    };
    const columns = upTo(room.columns);
    const rowCount = Number(shape.split(" ")[1] ?? 0);
    const row = (number) => [made("th", "", number < rowCount ? number : ""), ...columns.map((c) => cell(`${number},${c}`))];
    const isAList = shape.endsWith("list") && (held(holder, "0", at).text || !room.rows);
    const rows = isAList
      ? [columns.map(title), columns.map((column) => cell(String(column)))]
      : [[made("th", ""), ...columns.map(title)], ...upTo(room.rows).map(row)];
    const table = made("table", "", ...rows.map((cells) => made("tr", "", ...cells)));
    const remark = shape.startsWith("cut") ? words.cut : table.querySelector("td:not(:empty)") ? "" : words.empty;
    const box = made("div", "", made("h2", "", [...names].join(" = "), " ", made("i", "", remark)), table);
    box.dataset.name = [...names][0];
    return box;
  }

  function showValues(step, at) {
    const marks = new Set((step.marks ?? []).map(String));
    const isRead = (holder, key) => marks.has(`${holder},${key}`);
    const isATable = ([, holder]) => held(holder, "shape", at).text;
    const stack = callsAt(step);
    const tables = new Map();
    for (const call of [...stack].reverse()) {
      for (const [name, holder] of call.variables.filter(isATable)) {
        if (!tables.has(holder)) tables.set(holder, { names: new Set(), call });
        tables.get(holder).names.add(name);
      }
    }
    const isShown = (call, holder) => call.name !== null || used[holder];
    const rowOf = ([name, holder]) =>
      tables.has(holder) ? made("div", "", `${name} = […]`) : variableRow(name, holder, at, isRead);

    const boxes = stack.map((call, depth) => {
      const name = call.leftOut ? filled(words.leftOut, { count: call.leftOut }) : (call.name ?? words.globals);
      const isRunning = !depth && call.name !== null;
      const title = made("h2", "", name, " ", made("i", "", isRunning ? words.running : ""));
      const own = call.variables.filter(([, holder]) => isShown(call, holder));
      const box = made("div", isRunning ? "call running" : "call", title, ...own.map(rowOf));
      box.hidden = call.name === null && !own.length;
      return box;
    });
    const rest = stack.flatMap((call) => call.variables.filter(([, holder]) => !isShown(call, holder)));
    const restOf = (one) => (isATable(one) ? tableOf([one[0]], one[1], at, isRead) : rowOf(one));
    unused.replaceChildren(made("summary", "", words.unused), ...(unused.open ? rest.map(restOf) : []));
    callsBox.replaceChildren(...boxes, ...(rest.length ? [unused] : []));

    // A deep recursion may have a table in each call, and only the newest are drawn.
    const drawn = [...tables].filter(([holder, { call }]) => isShown(call, holder));
    const isNear = ([, { call }]) => stack.indexOf(call) < 6 || stack.indexOf(call) > stack.length - 5;
    const label = ({ names, call }) => (stack.length > 2 && call.name ? [`${call.name}: ${[...names][0]}`, ...[...names].slice(1)] : names);
    tablesBox.replaceChildren(...drawn.filter(isNear).map(([holder, one]) => tableOf(label(one), holder, at, isRead)));
    const changed = tablesBox.querySelectorAll(".written");
    const marked = changed.length ? changed : tablesBox.querySelectorAll(".read");
    if (marked.length && marked.length <= 4) bringIntoView(marked[0], tablesBox);
  }

  // The page.

  const pieces = outputPieces();
  const lines = run.source.map((text, index) => {
    const className = run.causeLines.includes(index + 1) ? "cause" : "";
    return made("div", className, made("span", "number", index + 1), text);
  });
  const source = made("pre", "source", ...lines);
  const effects = made("div", "effects");
  const callsBox = made("div", "calls");
  const tablesBox = made("div", "tables");
  const unused = made("details", "");
  unused.ontoggle = () => go(frame);
  const hasTables = run.holders.some((holder, number) => "shape" in holder && used[number]);
  const values = made("div", hasTables ? "values" : "values plain", callsBox, ...(hasTables ? [tablesBox] : []));
  const texts = made("div", "texts", labelled(words.input, run.input));
  if (run.expected !== null) texts.append(labelled(words.expected, ...marked(run.expected, run.expectedAt)));
  texts.append(labelled(words.output, ...pieces));

  document.body.classList.toggle("untraced", !steps.length);
  document.querySelector("h1").after(texts, notesBox());
  document.getElementById("run").append(source);
  document.querySelector("nav").append(overButton(words.backOver, -1), overButton(words.nextOver, 1));
  document.querySelector(".row").prepend(document.getElementById("slider"));
  document.querySelector("section").append(effects, values);
  for (const mark of texts.querySelectorAll("mark")) bringIntoView(mark, mark.closest("pre"));

  return (at) => {
    const step = steps[at];
    if (!step) return "";
    source.querySelector(".current")?.classList.remove("current");
    const line = lines[step.line - 1];
    line?.classList.add("current");
    if (line) bringIntoView(line.firstChild, source);
    for (const piece of pieces) piece.className = Number(piece.dataset.step) > at ? "unplayed" : "";
    effects.replaceChildren(...effectsOf(step));
    showValues(step, at);
    return step.gap ?? filled(words.line, { line: step.line, code: run.codes[step.code] });
  };
}
