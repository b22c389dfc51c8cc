// Watch: the page that `gridway explain` writes, in a frame.

import type { Drawing } from "../draw/drawing";
import { lessons, mostWatchedSide, type Problem, type Subject } from "../engine/module";
import { EngineWorker } from "../engine/start";
import { readAddress, writeAddress } from "../page/address";
import { byId, download, element, onClick } from "../page/dom";
import { causeOf, fill, locale, onLanguage, option, say, tell } from "../page/language";
import { onTheme, theme } from "../page/theme";
import { WORDS } from "../page/words";

export class WatchPart {
  readonly #choices = [byId<HTMLSelectElement>("lesson"), byId<HTMLSelectElement>("other-lesson")];
  readonly #drawing: Drawing;
  /** A failing input, which is watched in place of the drawn grid until that changes. */
  #input: Subject | null = null;
  #isShown = false;
  #engine: EngineWorker | null = null;
  #page = "";
  /** What was last played, and the end of the player's own address, which names its step. */
  #place = { stories: "", step: "" };

  constructor(drawing: Drawing) {
    this.#drawing = drawing;
    const watchDrawing = () => {
      this.chooseDrawing();
      this.#load();
    };
    drawing.addEventListener("change", watchDrawing);
    onClick("watch-drawing", watchDrawing);
    for (const choice of this.#choices) {
      choice.addEventListener("change", () => {
        writeAddress({ lessons: this.#chosen().join(".") });
        this.#load();
      });
    }
    onClick("crop", () => {
      drawing.change((sketch) => sketch.resize(...this.#smallerShape()));
      drawing.commit();
    });
    onClick("save-player", () => download(`${this.#chosen().join("-")}.html`, this.#page));
    onLanguage(() => this.#load());
    onTheme(() => this.#passThemeOn());
  }

  chooseDrawing(): void {
    this.#input = null;
  }

  chooseInput({ name, title }: Problem, input: string): void {
    this.#input = { problem: name, input };
    say(byId("watched-name"), fill(WORDS.watchedInput, { problem: title }));
    writeAddress({ lessons: "" });
  }

  setShown(isShown: boolean): void {
    this.#isShown = isShown;
    this.#load();
  }

  #frame(): HTMLIFrameElement | null {
    return byId("player").querySelector("iframe");
  }

  #chosen(): string[] {
    return this.#choices.map((choice) => choice.value).filter(Boolean);
  }

  #offerLessons(subject: Subject): void {
    const offered = lessons(subject);
    const wanted = readAddress("lessons")?.split(".") ?? [];
    for (const [index, choice] of this.#choices.entries()) {
      const options = offered.map(({ name, title }) => option(name, fill(WORDS.lesson, { name, title })));
      choice.replaceChildren(...(index > 0 ? [option("", WORDS.nothing)] : []), ...options);
      if (offered.some(({ name }) => name === wanted[index])) choice.value = wanted[index];
    }
  }

  async #load(): Promise<void> {
    this.#place.step = this.#frame()?.contentWindow?.location.hash ?? this.#place.step;
    this.#engine?.end();
    this.#engine = null;
    URL.revokeObjectURL(this.#frame()?.src ?? "");
    this.#frame()?.remove();
    if (!this.#isShown) return;

    const subject = this.#input ?? { link: this.#drawing.sketch.link };
    this.#offerLessons(subject);
    const stories = JSON.stringify([subject, this.#chosen()]);
    if (stories !== this.#place.stories) this.#place = { stories, step: "" };
    byId("question").hidden = this.#input !== null;
    byId("watched-input").hidden = this.#input === null;
    for (const id of ["watch-message", "crop"]) byId(id).hidden = true;
    byId<HTMLButtonElement>("save-player").disabled = true;
    this.#engine = new EngineWorker();
    try {
      this.#page = await this.#engine.ask((jobs) => jobs.player(subject, this.#chosen(), locale()));
      this.#showPage();
    } catch (thrown) {
      const [rows, cols] = this.#smallerShape();
      tell(byId("watch-message"), causeOf(thrown));
      tell(byId("crop"), this.#input ? null : fill(WORDS.crop, { rows, cols }));
    }
    // Telling a long story takes much memory, which only ending the worker gives back.
    this.#engine.end();
  }

  /** A grid that is within the player's sides has too many steps. */
  #smallerShape(): [rows: number, cols: number] {
    const { rows, cols } = this.#drawing.sketch;
    const longer = Math.max(rows, cols);
    const most = longer > mostWatchedSide() ? mostWatchedSide() : Math.ceil(longer / 2);
    return [Math.min(rows, most), Math.min(cols, most)];
  }

  #showPage(): void {
    // A new frame, since a new address in the old one would go into the browser's history.
    const frame = element("iframe");
    frame.title = WORDS.player[locale()];
    frame.src = URL.createObjectURL(new Blob([this.#page], { type: "text/html" })) + this.#place.step;
    frame.addEventListener("load", () => this.#passThemeOn());
    byId("player").append(frame);
    byId<HTMLButtonElement>("save-player").disabled = false;
  }

  #passThemeOn(): void {
    this.#frame()?.contentDocument?.documentElement.style.setProperty("color-scheme", theme());
  }
}
