"use strict";

const byId = (id) => document.getElementById(id);
const story = JSON.parse(byId("story").textContent);
const last = story.frames.length - 1;
const MILLISECONDS_PER_STEP = 1600;
const TERRAIN = ".#X";

let step = 0;
let timer = null;

function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

// A frame holds only what changed, so the grid is replayed from the start.
function drawGrid() {
  const looks = [];
  for (const frame of story.frames.slice(0, step + 1)) {
    for (const [index, sign, number] of frame.changes) looks[index] = { sign, number };
  }
  const cells = story.symbols.map((symbol, index) => {
    const { sign = " ", number = null } = looks[index] ?? {};
    const cell = TERRAIN.includes(symbol)
      ? element("div", number ?? symbol.replace(".", ""))
      : element("div", symbol, element("small", number ?? ""));
    cell.className = "cell";
    cell.dataset.sign = sign;
    cell.classList.toggle("closed", TERRAIN.indexOf(symbol) > 0);
    cell.classList.toggle("focus", index === story.frames[step].focus);
    return cell;
  });
  byId("grid").replaceChildren(...cells);
}

function show(wanted) {
  step = Math.max(0, Math.min(last, wanted));
  const frame = story.frames[step];
  drawGrid();
  byId("position").textContent = frame.position;
  byId("sentence").textContent = frame.sentence;
  byId("counts").replaceChildren(
    ...frame.counts.map(([title, count]) => element("div", element("dt", title), element("dd", count))),
  );
  byId("lists").replaceChildren(
    ...frame.lists.flatMap(([title, items]) => [
      element("h2", title),
      element("ol", ...items.map((item) => element("li", item))),
    ]),
  );
  byId("slider").value = step;
  // Not `disabled`, which would take the keyboard's focus away.
  byId("back").ariaDisabled = step === 0;
  byId("forward").ariaDisabled = step === last;
}

function setPlaying(playing) {
  clearInterval(timer);
  timer = playing ? setInterval(tick, MILLISECONDS_PER_STEP / byId("speed").value) : null;
  byId("play").textContent = playing ? story.words.pause : story.words.play;
}

function tick() {
  show(step + 1);
  if (step === last) setPlaying(false);
}

function togglePlaying() {
  setPlaying(timer === null);
  if (timer === null) return;
  if (step === last) show(0);
  else tick();
}

function goTo(wanted) {
  setPlaying(false);
  show(wanted);
}

function changeSpeed(by) {
  const speed = byId("speed");
  speed.selectedIndex = Math.max(0, Math.min(speed.length - 1, speed.selectedIndex + by));
  setPlaying(timer !== null);
}

const KEYS = {
  " ": togglePlaying,
  ArrowLeft: () => goTo(step - 1),
  ArrowRight: () => goTo(step + 1),
  Home: () => goTo(0),
  End: () => goTo(last),
  "+": () => changeSpeed(1),
  "=": () => changeSpeed(1),
  "-": () => changeSpeed(-1),
};

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || !Object.hasOwn(KEYS, event.key)) return;
  event.preventDefault();
  KEYS[event.key]();
});
// Some browsers click a focused button when the space bar comes back up.
document.addEventListener("keyup", (event) => event.key === " " && event.preventDefault());
byId("play").addEventListener("click", togglePlaying);
byId("back").addEventListener("click", KEYS.ArrowLeft);
byId("forward").addEventListener("click", KEYS.ArrowRight);
byId("slider").addEventListener("input", (event) => goTo(Number(event.target.value)));
byId("speed").addEventListener("change", () => changeSpeed(0));

for (const target of document.querySelectorAll("[data-word]")) {
  target.textContent = story.words[target.dataset.word];
}
for (const [sign, name] of story.key) {
  const entry = element("span", element("b", sign), name);
  entry.dataset.sign = sign;
  byId("key").append(entry);
}
byId("grid").style.setProperty("--cols", story.cols);
byId("grid").style.setProperty("--rows", story.symbols.length / story.cols);
byId("slider").max = last;
show(0);
