// The player of a story. `explain/render/page.rs` writes the data.

/**
 * @typedef {object} Look All that is drawn of one cell. Everything else names one by its number.
 * @property {string} classes
 * @property {string} symbol
 * @property {string} sign
 * @property {number | null} number
 * @property {string | null} badge
 * @property {[string, string] | null} colours The background and the ink, unless they are the theme's own.
 *
 * @typedef {object} Panel One drawing of a grid.
 * @property {number} rows
 * @property {number} cols
 * @property {string | null} caption
 * @property {[number, number][]} changes The cells that differ from the frame before, each with its look.
 *
 * @typedef {object} List
 * @property {string} title
 * @property {[string, string] | null} ends
 * @property {[number, string][]} items
 *
 * @typedef {object} Frame
 * @property {string} position
 * @property {string} sentence
 * @property {number | null} line
 * @property {Panel[]} panels
 * @property {List[]} lists
 * @property {[string, number][]} counts
 *
 * @typedef {object} Story
 * @property {Record<string, string>} words
 * @property {string[]} code
 * @property {[number, string][]} key
 * @property {Look[]} looks
 * @property {number | null} mistake The step at which a trap goes wrong.
 * @property {Frame[]} frames
 */

const MILLISECONDS_PER_STEP = 1600;
/** Safari refuses to change the address much more often. */
const MILLISECONDS_PER_ADDRESS = 400;
/** In pixels: below these sides a cell holds only one thing, and only every second line has its number. */
const TIGHT_SIDE = 22;
const CROWDED_SIDE = 14;

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const slider = /** @type {HTMLInputElement} */ (byId("slider"));
const speed = /** @type {HTMLSelectElement} */ (byId("speed"));
const position = /** @type {HTMLAnchorElement} */ (byId("position"));
/** @type {Story} */
const story = JSON.parse(byId("story").textContent ?? "");
const last = story.frames.length - 1;

let step = 0;
/** @type {number | undefined} */
let timer;
let addressedAt = 0;

/**
 * @param {string} tag
 * @param {string} classes
 * @param {...(Node | string)} children
 */
function element(tag, classes, ...children) {
  const made = document.createElement(tag);
  made.className = classes;
  made.append(...children);
  return made;
}

/**
 * @param {HTMLElement} target
 * @param {Look} look
 */
function paint(target, { colours }) {
  if (colours) target.style.cssText = `--paper: ${colours[0]}; --pen: ${colours[1]}`;
  return target;
}

/** @param {number} number */
function drawCell(number) {
  const look = story.looks[number];
  const parts = { symbol: look.symbol.trim(), number: look.number?.toString(), badge: look.badge };
  const children = Object.entries(parts).flatMap(([name, text]) =>
    text ? [element("span", name, text)] : [],
  );
  const cell = paint(element("div", `cell ${look.classes}`, ...children), look);
  cell.dataset.sign = look.sign;
  return cell;
}

/**
 * @param {number} line A row or a column.
 * @param {number} current That of the current cell.
 */
function drawNumber(line, current) {
  const isBetween = (line + Math.max(current, 0)) % 2 === 1;
  return element(
    "span",
    `axis ${isBetween ? "between" : ""} ${line === current ? "current" : ""}`,
    `${line}`,
  );
}

/**
 * @param {Panel} panel
 * @param {number} index
 */
function drawPanel({ rows, cols, caption }, index) {
  // A frame holds only what changed, so the grid is replayed from the start.
  /** @type {number[]} */
  const looks = [];
  for (const frame of story.frames.slice(0, step + 1)) {
    for (const [cell, look] of frame.panels[index]?.changes ?? []) looks[cell] = look;
  }
  const focus = looks.findIndex((look) => story.looks[look].classes.includes("focus"));
  const numbers = Array.from({ length: cols }, (_, col) => drawNumber(col, focus % cols));
  const grid = element("div", "grid", element("span", ""), ...numbers);
  for (let row = 0; row < rows; row++) {
    grid.append(
      drawNumber(row, Math.floor(focus / cols)),
      ...looks.slice(row * cols, (row + 1) * cols).map(drawCell),
    );
  }
  grid.style.cssText = `--rows: ${rows}; --cols: ${cols}`;
  return element("figure", caption ? "captioned" : "", element("figcaption", "", caption ?? ""), grid);
}

function fitToWindow() {
  // Where the window has room, the key stands under the grid and not among the details.
  const hasRoom = matchMedia("(min-aspect-ratio: 5 / 4) and (min-height: 36rem)").matches;
  if (hasRoom) byId("legend").append(byId("key"));
  else byId("keyboard").before(byId("key"));
  const side = byId("stage").querySelector(".cell")?.getBoundingClientRect().width ?? 0;
  byId("stage").classList.toggle("tight", side < TIGHT_SIDE);
  byId("stage").classList.toggle("crowded", side < CROWDED_SIDE);
}

/** @param {List} list */
function drawList({ title, ends, items }) {
  const chips = items.map(([look, text]) => paint(element("li", "", text), story.looks[look]));
  const tube = element("ol", "", ...(chips.length ? chips : [element("li", "", story.words.empty)]));
  const parts = ends ? [element("span", "end", ends[0]), tube, element("span", "end", ends[1])] : [tube];
  return [element("h2", "", title), element("div", "list", ...parts)];
}

/** @param {number} wanted */
function show(wanted) {
  step = Math.max(0, Math.min(last, wanted));
  const frame = story.frames[step];
  byId("stage").replaceChildren(...frame.panels.map(drawPanel));
  byId("sentence").textContent = frame.sentence;
  byId("sentence").classList.toggle("mistake", step === story.mistake);
  byId("counts").replaceChildren(
    ...frame.counts.map(([title, count]) =>
      element("div", "", element("dt", "", title), element("dd", "", `${count}`)),
    ),
  );
  byId("lists").replaceChildren(...frame.lists.flatMap(drawList));
  for (const [index, line] of [...byId("code").children].entries()) {
    line.ariaCurrent = index === frame.line ? "step" : null;
  }
  position.textContent = frame.position;
  position.hash = `step=${step}`;
  slider.value = `${step}`;
  // Not `disabled`, which would take the keyboard's focus away.
  byId("back").ariaDisabled = `${step === 0}`;
  byId("forward").ariaDisabled = `${step === last}`;
  fitToWindow();
}

function saveStepInAddress() {
  addressedAt = Date.now();
  try {
    history.replaceState(null, "", position.href);
  } catch {
    // A sandboxed frame has no address of its own, and the player works without one.
  }
}

function showStepInAddress() {
  setPlaying(false);
  show(Number(/^#step=(\d+)$/.exec(location.hash)?.[1] ?? 0));
}

/** @param {boolean} playing */
function setPlaying(playing) {
  clearInterval(timer);
  timer = playing ? window.setInterval(tick, MILLISECONDS_PER_STEP / Number(speed.value)) : undefined;
  byId("play").textContent = playing ? story.words.pause : story.words.play;
}

function tick() {
  if (step + 1 === last || step + 1 === story.mistake) return goTo(step + 1);
  show(step + 1);
  if (Date.now() - addressedAt >= MILLISECONDS_PER_ADDRESS) saveStepInAddress();
}

function togglePlaying() {
  if (timer !== undefined) return goTo(step);
  setPlaying(true);
  if (step === last) show(0);
  else tick();
}

/** @param {number} wanted */
function goTo(wanted) {
  setPlaying(false);
  show(wanted);
  saveStepInAddress();
}

/** @param {number} by */
function changeSpeed(by) {
  speed.selectedIndex = Math.max(0, Math.min(speed.length - 1, speed.selectedIndex + by));
  setPlaying(timer !== undefined);
}

/** @type {Record<string, () => void>} */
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
  const worksButton = event.key === " " && event.target instanceof HTMLButtonElement;
  if (event.ctrlKey || event.metaKey || event.altKey || worksButton || !Object.hasOwn(KEYS, event.key))
    return;
  event.preventDefault();
  KEYS[event.key]();
});
byId("play").addEventListener("click", togglePlaying);
byId("back").addEventListener("click", KEYS.ArrowLeft);
byId("forward").addEventListener("click", KEYS.ArrowRight);
byId("mistake").addEventListener("click", () => goTo(story.mistake ?? step));
slider.addEventListener("input", () => goTo(Number(slider.value)));
speed.addEventListener("change", () => changeSpeed(0));
window.addEventListener("hashchange", showStepInAddress);
window.addEventListener("resize", fitToWindow);

for (const target of document.body.querySelectorAll("*")) {
  const { word, label, title } = /** @type {HTMLElement} */ (target).dataset;
  if (word) target.textContent = story.words[word];
  if (label) target.ariaLabel = story.words[label];
  if (title) target.setAttribute("title", story.words[title]);
}
byId("code").append(...story.code.map((line) => element("li", "", line)));
byId("key").append(...story.key.map(([look, name]) => element("li", "", drawCell(look), name)));
byId("mistake").hidden = story.mistake === null;
byId("mistake").style.setProperty("--at", `${(story.mistake ?? 0) / last}`);
slider.max = `${last}`;
showStepInAddress();
