// The controls. The problem's own script, above, defines animation().
function byId(id) {
  return document.getElementById(id);
}

function filled(sentence, values) {
  return sentence.replace(/\{(\w+)\}/g, (_, name) => values[name]);
}

function setAll(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
}

const page = JSON.parse(byId("data").textContent);
const last = Number(byId("slider").max);
const cut = page.cut ?? Infinity;
const draw = animation(page.animation);
const memory = `gridhop ${page.id} ${location.pathname}`;
let frame = 0;
let timer = null;

// A step's number may have a thousand digits.
function stepOf(wanted) {
  return BigInt(wanted) + (wanted >= cut ? BigInt(page.leftOut) : 0n);
}

function frameOf(step) {
  if (step < cut) return Number(step);
  return Math.max(cut, Number(step - BigInt(page.leftOut)));
}

function show(wanted) {
  frame = Math.max(0, Math.min(last, wanted));
  const caption = draw(frame, stepOf(frame));
  const parts = [frame === cut && page.cutNote, caption, frame === last && page.ending];
  byId("caption").textContent = parts.filter(Boolean).join(" — ");
  byId("slider").value = frame;
  byId("step").value = stepOf(frame);
  enable("back", frame > 0);
  enable("next", frame < last);
  if (frame === last) pause();
  try {
    sessionStorage.setItem(memory, frame);
  } catch {} // Storage may be switched off.
}

function enable(id, isUseful) {
  // A disabled button that kept the focus would swallow the keys.
  if (!isUseful && document.activeElement === byId(id)) byId("play").focus({ preventScroll: true });
  byId(id).disabled = !isUseful;
}

function pause() {
  clearTimeout(timer);
  timer = null;
  byId("play").textContent = page.play;
}

function advanceSoon() {
  const interval = Math.max(60, Math.min(600, 12000 / last)) / Number(byId("speed").value);
  const stride = Math.ceil(16 / interval); // A screen shows a new picture only so often.
  timer = setTimeout(() => {
    advanceSoon();
    show(frame < cut ? Math.min(frame + stride, cut) : frame + stride);
  }, frame === cut ? 1500 : interval * stride);
}

function toggle() {
  if (timer !== null || last === 0) return pause();
  if (frame === last) show(0);
  byId("play").textContent = page.pause;
  advanceSoon();
}

function go(wanted) {
  pause();
  show(wanted);
}

function resume() {
  let saved = 0;
  try {
    saved = Number(sessionStorage.getItem(memory));
  } catch {}
  go(saved);
}

byId("back").onclick = () => go(frame - 1);
byId("next").onclick = () => go(frame + 1);
byId("play").onclick = toggle;
byId("slider").oninput = (event) => go(Number(event.target.value));
byId("step").onfocus = pause;
byId("step").onchange = (event) => {
  const digits = event.target.value.normalize("NFKC").replace(/[\s,]/g, "");
  go(/^\d+$/.test(digits) ? frameOf(BigInt(digits)) : frame);
};
document.onkeydown = (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  const target = { ArrowLeft: frame - 1, ArrowRight: frame + 1, Home: 0, End: last }[event.key];
  if (event.key === " ") event.repeat || toggle();
  else if (target !== undefined && event.target !== byId("step")) go(target);
  else return;
  event.preventDefault();
};
// Some browsers press the focused button when the space bar comes up.
document.onkeyup = (event) => void (event.key === " " && event.preventDefault());
for (const id of ["play", "slider", "step", "speed"]) byId(id).disabled = last === 0;
window.onpageshow = resume;
resume();
