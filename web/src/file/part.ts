// Open a file: it is read, solved and drawn in a worker, which then keeps it for zooming and saving.

import heights from "../../../samples/hills.tif?url";
import level from "../../../samples/level.tmx?url";
import floorPlan from "../../../samples/office.pgm?url";
import { mostFileBytes, type Outline, type Phrase, type Refusal, tooLarge } from "../engine/module";
import { EngineWorker } from "../engine/start";
import { byId, download, element, onClick } from "../page/dom";
import { causeOf, fill, option, say, showAnswer, tell } from "../page/language";
import { WORDS } from "../page/words";
import { named } from "./names";
import { SettingsForm } from "./settings";
import { Viewer } from "./viewer";

const SAMPLES: Record<string, { address: string; settings: Record<string, string> }> = {
  "hills.tif": { address: heights, settings: {} },
  "office.pgm": { address: floorPlan, settings: { from: "4, 4", to: "4, 35" } },
  "level.tmx": {
    address: level,
    settings: { kind: "costs", "wall-property": "blocks", cost: "1=2,2=6,3=1,wall=10" },
  },
};

/** The formats of each result that is no grid. */
const FORMATS: Record<string, string[]> = { picture: ["png"], route: ["csv", "json"] };
const GRID_FORMATS = ["tif", "npy", "csv"];

export class FilePart {
  readonly #viewer = new Viewer(byId("viewer"));
  readonly #settings = new SettingsForm(() => this.#solveAgain());
  readonly #result = byId<HTMLSelectElement>("result");
  #file = new File([], "");
  #engine: EngineWorker | null = null;
  #solving = Promise.resolve();

  /** `reveal` turns to this part, when a file is dropped on another. */
  constructor(reveal: () => void) {
    const input = byId<HTMLInputElement>("file-input");
    input.addEventListener("change", () => {
      if (input.files?.[0]) this.#open(input.files[0]);
      // So that the same file can be chosen again, once it has been mended.
      input.value = "";
    });
    document.addEventListener("dragover", (event) => {
      if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
    });
    document.addEventListener("drop", (event) => {
      const file = event.dataTransfer?.files[0];
      if (!file) return;
      event.preventDefault();
      reveal();
      this.#open(file);
    });
    for (const button of byId("samples").querySelectorAll("button")) {
      button.addEventListener("click", () =>
        this.#openSample(button.value).catch((cause) => this.#tell(causeOf(cause))),
      );
    }

    this.#viewer.onTap = (cell) => this.#settings.pick(cell);
    onClick("zoom-in", () => this.#viewer.zoomBy(2));
    onClick("zoom-out", () => this.#viewer.zoomBy(0.5));
    onClick("zoom-fit", () => this.#viewer.fit());
    onClick("save-result", () => this.#save());
  }

  async #openSample(name: string): Promise<void> {
    const { address, settings } = SAMPLES[name];
    this.#open(new File([await (await fetch(address)).blob()], name), settings);
  }

  #open(file: File, settings = {}): void {
    this.#file = file;
    this.#settings.reset(settings);
    this.#viewer.fit();
    byId("opened").hidden = true;
    this.#solveAgain();
  }

  #solveAgain(): void {
    this.#solving = this.#solve();
  }

  #tell(message: Phrase | null, progress: Phrase | null = null): void {
    tell(byId("file-message"), message);
    tell(byId("file-progress"), progress);
  }

  async #solve(): Promise<void> {
    this.#engine?.end();
    if (this.#file.size > mostFileBytes()) {
      this.#reveal("nothing");
      return this.#tell(fill(WORDS.inFile, { name: this.#file.name, cause: tooLarge() }));
    }
    const engine = new EngineWorker();
    this.#engine = engine;
    this.#tell(null, fill(WORDS.opening, { name: this.#file.name }));
    try {
      const outline = await engine.ask((jobs) => jobs.open(this.#file, this.#settings.read()));
      await this.#viewer.show(outline.rows, outline.cols, (area) => engine.ask((jobs) => jobs.detail(area)));
      this.#showOutline(outline);
      this.#settings.show(outline.kind, outline.ends, false);
      this.#reveal("all");
      this.#tell(null);
    } catch (thrown) {
      const { cause = causeOf(thrown), kind } = thrown as Partial<Refusal>;
      if (kind) this.#settings.show(kind, null, true);
      this.#reveal(kind ? "settings" : "nothing");
      this.#tell(fill(WORDS.inFile, { name: this.#file.name, cause }));
    }
  }

  #reveal(what: "all" | "settings" | "nothing"): void {
    byId("opened").hidden = what === "nothing";
    for (const id of ["file-facts", "file-stage", "saving"]) byId(id).hidden = what !== "all";
  }

  #showOutline({ rows, cols, answer, notes, milliseconds, key, results }: Outline): void {
    const rounded = (time: number) => Number(time.toFixed(time < 100 ? 1 : 0));
    const times = { reading: rounded(milliseconds.reading), solving: rounded(milliseconds.solving) };
    showAnswer(byId("file-answer"), answer);
    say(byId("file-size"), fill(WORDS.fileSize, { name: this.#file.name, rows, cols }));
    // Checking the encoding of directions solves them on the way.
    say(byId("file-time"), fill(times.solving > 0 ? WORDS.fileTimes : WORDS.fileTime, times));
    byId("file-notes").replaceChildren(...notes.map((note) => element("li", "message", note)));
    byId("file-key").replaceChildren(...key.map(keyEntry));

    const chosen = this.#result.value;
    const options = ["picture", ...results].flatMap((name) =>
      (FORMATS[name] ?? GRID_FORMATS).map((format) =>
        option(`${name}.${format}`, named(`${name} (.${format})`)),
      ),
    );
    this.#result.replaceChildren(...options);
    if (options.some(({ value }) => value === chosen)) this.#result.value = chosen;
  }

  async #save(): Promise<void> {
    // Leaving a field for this button has just changed the settings.
    await this.#solving;
    const name = `${this.#file.name.replace(/(\.\w+)+$/, "")}-${this.#result.value}`;
    if (!this.#engine || byId("saving").hidden) return;
    this.#tell(null, fill(WORDS.saving, { name }));
    try {
      download(name, await this.#engine.ask((jobs) => jobs.save(this.#result.value)));
      this.#tell(null);
    } catch (thrown) {
      this.#tell(causeOf(thrown));
    }
  }
}

function keyEntry([name, colours]: Outline["key"][number]): HTMLElement {
  const swatch = element(
    "i",
    ["route", "river"].includes(name) ? "line" : "",
    { start: "S", goal: "G" }[name] ?? "",
  );
  swatch.style.background = `linear-gradient(to right, ${[colours[0], ...colours].map((rgb) => `rgb(${rgb})`)})`;
  return element("li", "", swatch, say(element("span"), named(name)));
}
