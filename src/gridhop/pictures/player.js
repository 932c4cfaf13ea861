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
const placeKey = `gridhop ${page.id} ${location.pathname}`;
const speedKey = `${page.kind} seconds`;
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

// This draws the frame too.
function captionAt(one) {
  const parts = [one === cut && page.cutNote, draw(one, stepOf(one)), one === last && page.ending];
  return parts.filter(Boolean).join(" — ");
}

function show(wanted) {
  frame = Math.max(0, Math.min(last, wanted));
  byId("caption").textContent = captionAt(frame);
  byId("slider").value = frame;
  byId("step").value = stepOf(frame);
  // These stay focusable, so that one more Enter does nothing, and the arrow keys still work.
  byId("back").setAttribute("aria-disabled", frame === 0);
  byId("next").setAttribute("aria-disabled", frame === last);
  if (frame === last) pause();
  try {
    sessionStorage.setItem(placeKey, frame);
  } catch {} // Storage may be switched off.
}

function pause() {
  clearTimeout(timer);
  timer = null;
  byId("play").textContent = page.play;
}

function advanceSoon() {
  const interval = 1000 * Number(byId("speed").value);
  const stride = Math.ceil(16 / interval); // A screen shows a new picture only so often.
  timer = setTimeout(() => {
    advanceSoon();
    show(frame < cut ? Math.min(frame + stride, cut) : frame + stride);
  }, Math.max(frame === cut ? 1500 : 0, interval * stride));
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

function goToTypedStep() {
  const digits = byId("step").value.normalize("NFKC").replace(/[\s,]/g, "");
  go(/^\d+$/.test(digits) ? frameOf(BigInt(digits)) : frame);
}

// A long caption must not push the buttons away from under a finger.
function keepRoomForCaptions() {
  const caption = byId("caption");
  caption.style.minHeight = "";
  const heights = [Math.min(cut, last), last, frame].map((one) => {
    caption.textContent = captionAt(one);
    return caption.getBoundingClientRect().height;
  });
  caption.style.minHeight = `${Math.max(...heights)}px`;
}

function resume() {
  keepRoomForCaptions();
  let saved = page.first;
  try {
    saved = Number(sessionStorage.getItem(placeKey) ?? saved);
    const seconds = localStorage.getItem(speedKey);
    const isOffered = [...byId("speed").options].some((option) => option.value === seconds);
    if (isOffered) byId("speed").value = seconds;
  } catch {}
  go(saved);
}

byId("back").onclick = () => go(frame - 1);
byId("next").onclick = () => go(frame + 1);
byId("play").onclick = toggle;
byId("slider").oninput = (event) => go(Number(event.target.value));
byId("step").onfocus = (event) => {
  pause();
  event.target.select(); // What is typed then replaces the number.
};
byId("step").onmousedown = (event) => {
  if (event.target.value !== String(stepOf(frame))) return;
  event.preventDefault(); // A click on a selection would undo it.
  event.target.focus();
  event.target.select();
};
byId("step").onchange = goToTypedStep;
byId("speed").onchange = (event) => {
  if (timer !== null) {
    clearTimeout(timer);
    advanceSoon();
  }
  try {
    localStorage.setItem(speedKey, event.target.value);
  } catch {}
};
document.onkeydown = (event) => {
  const { key, target } = event;
  if (event.altKey || event.ctrlKey || event.metaKey || event.shiftKey || event.isComposing) return;
  const isInTheBox = target === byId("step");
  const isTyping = isInTheBox && target.value !== String(stepOf(frame));
  const wanted = { ArrowLeft: frame - 1, ArrowRight: frame + 1, Home: 0, End: last }[key];
  if (isInTheBox && key === "Enter") goToTypedStep();
  else if (wanted !== undefined && !isTyping) go(wanted);
  else if (key === " " && !target.matches("button, select, #step")) event.repeat || toggle();
  else return;
  if (isInTheBox) target.select();
  event.preventDefault();
};
for (const id of ["play", "slider", "step", "speed"]) byId(id).disabled = last === 0;
window.onpageshow = resume;
window.onresize = keepRoomForCaptions;
resume();
