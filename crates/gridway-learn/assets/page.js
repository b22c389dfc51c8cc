// The player of a story, or of several side by side. `explain/render/page.rs` writes the data.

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
 * @property {string} title
 * @property {string[]} code
 * @property {[number, string][]} key
 * @property {number | null} mistake The step at which a trap goes wrong.
 * @property {Frame[]} frames
 *
 * @typedef {object} View A story, and where it is shown.
 * @property {Story} story
 * @property {HTMLElement} section
 * @property {(name: string) => HTMLElement} part Finds a part of the section by its class.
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
/** @type {{words: Record<string, string>, looks: Look[], stories: Story[]}} */
const { words, looks, stories } = JSON.parse(byId("data").textContent ?? "");
const isCompared = stories.length > 1;
const last = Math.max(...stories.map((story) => story.frames.length - 1));
const mistakes = stories.flatMap((story) => story.mistake ?? []);
const views = stories.map(addView);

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
  const look = looks[number];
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
 * @param {Frame[]} frames Those up to the panel's own.
 */
function drawPanel({ rows, cols, caption }, index, frames) {
  // A frame holds only what changed, so the grid is replayed from the start.
  /** @type {number[]} */
  const cells = [];
  for (const frame of frames) {
    for (const [cell, look] of frame.panels[index]?.changes ?? []) cells[cell] = look;
  }
  const focus = cells.findIndex((look) => looks[look].classes.includes("focus"));
  const numbers = Array.from({ length: cols }, (_, col) => drawNumber(col, focus % cols));
  const grid = element("div", "grid", element("span", ""), ...numbers);
  for (let row = 0; row < rows; row++) {
    grid.append(
      drawNumber(row, Math.floor(focus / cols)),
      ...cells.slice(row * cols, (row + 1) * cols).map(drawCell),
    );
  }
  grid.style.cssText = `--rows: ${rows}; --cols: ${cols}`;
  return element("figure", caption ? "captioned" : "", element("figcaption", "", caption ?? ""), grid);
}

/**
 * @param {Story} story
 * @returns {View}
 */
function addView(story) {
  byId("stories").append(/** @type {HTMLTemplateElement} */ (byId("story")).content.cloneNode(true));
  const section = /** @type {HTMLElement} */ (byId("stories").lastElementChild);
  /** @param {string} name */
  const part = (name) => /** @type {HTMLElement} */ (section.querySelector(`.${name}`));
  section.querySelector("h1")?.append(story.title);
  part("code").append(...story.code.map((line) => element("li", "", line)));
  part("key").append(...story.key.map(([look, name]) => element("li", "", drawCell(look), name)));
  return { story, section, part };
}

/** @param {View} view */
function fitToWindow({ part }) {
  // Where the window has room, the key stands under the grid and not among the details.
  const hasRoom = !isCompared && matchMedia("(min-aspect-ratio: 5 / 4) and (min-height: 30rem)").matches;
  if (hasRoom) part("legend").append(part("key"));
  else part("keyboard").before(part("key"));
  const side = part("stage").querySelector(".cell")?.getBoundingClientRect().width ?? 0;
  part("stage").classList.toggle("tight", side < TIGHT_SIDE);
  part("stage").classList.toggle("crowded", side < CROWDED_SIDE);
}

/** @param {List} list */
function drawList({ title, ends, items }) {
  const chips = items.map(([look, text]) => paint(element("li", "", text), looks[look]));
  const tube = element("ol", "", ...(chips.length ? chips : [element("li", "", words.empty)]));
  const parts = ends ? [element("span", "end", ends[0]), tube, element("span", "end", ends[1])] : [tube];
  return [element("h2", "", title), element("div", "list", ...parts)];
}

/**
 * A story that is over stays on its last frame.
 * @param {View} view
 */
function drawView({ story, section, part }) {
  const frames = story.frames.slice(0, step + 1);
  const frame = frames[frames.length - 1];
  section.classList.toggle("ended", frames.length === story.frames.length);
  part("stage").replaceChildren(...frame.panels.map((panel, index) => drawPanel(panel, index, frames)));
  part("sentence").textContent = frame.sentence;
  part("sentence").classList.toggle("mistake", step === story.mistake);
  part("counts").replaceChildren(
    ...frame.counts.map(([title, count]) =>
      element("div", "", element("dt", "", title), element("dd", "", `${count}`)),
    ),
  );
  part("lists").replaceChildren(...frame.lists.flatMap(drawList));
  for (const [index, line] of [...part("code").children].entries()) {
    line.ariaCurrent = index === frame.line ? "step" : null;
  }
  part("position").textContent = frame.position;
  part("position").setAttribute("href", `#step=${step}`);
}

/** @param {number} wanted */
function show(wanted) {
  step = Math.max(0, Math.min(last, wanted));
  views.forEach(drawView);
  slider.value = `${step}`;
  // Not `disabled`, which would take the keyboard's focus away.
  byId("back").ariaDisabled = `${step === 0}`;
  byId("forward").ariaDisabled = `${step === last}`;
  views.forEach(fitToWindow);
}

function saveStepInAddress() {
  addressedAt = Date.now();
  try {
    history.replaceState(null, "", `#step=${step}`);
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
  byId("play").textContent = playing ? words.pause : words.play;
}

function tick() {
  if (step + 1 === last || mistakes.includes(step + 1)) return goTo(step + 1);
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
byId("mistake").addEventListener("click", () => goTo(mistakes[0]));
slider.addEventListener("input", () => goTo(Number(slider.value)));
speed.addEventListener("change", () => changeSpeed(0));
window.addEventListener("hashchange", showStepInAddress);
window.addEventListener("resize", () => views.forEach(fitToWindow));

for (const target of document.body.querySelectorAll("*")) {
  const { word, label, title } = /** @type {HTMLElement} */ (target).dataset;
  if (word) target.textContent = words[word];
  if (label) target.ariaLabel = words[label];
  if (title) target.setAttribute("title", words[title]);
}
document.body.classList.toggle("compared", isCompared);
byId("mistake").hidden = mistakes.length === 0;
byId("mistake").style.setProperty("--at", `${(mistakes[0] ?? 0) / last}`);
slider.max = `${last}`;
showStepInAddress();
