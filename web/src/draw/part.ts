// Draw: the grid, its answer, and the controls beside it.

import { type Fill, markNames, type Phrase, Sketch } from "../engine/module";
import { currentLink, writeAddress } from "../page/address";
import { byId, copy, element, isTyping, letterOf, onClick } from "../page/dom";
import { causeOf, fill, say, showAnswer, tell } from "../page/language";
import { onTheme, theme } from "../page/theme";
import { WORDS } from "../page/words";
import type { Drawing } from "./drawing";
import { offerJudgeInput } from "./judge-input";
import { drawCell, MARKS } from "./looks";
import { Painter, type Scene } from "./painter";
import { listenToKeys, listenToPointer } from "./strokes";

export class DrawPart {
  readonly #painter = new Painter(byId("board"));
  readonly #sides = [byId<HTMLInputElement>("rows"), byId<HTMLInputElement>("cols")];
  readonly #questions = [...byId("question").querySelectorAll("input")];
  readonly #markNames = markNames();
  readonly #drawing: Drawing;
  readonly #cursor: () => number;
  #repairs = false;
  /** What the key was last drawn for. */
  #keyed = "";

  constructor(drawing: Drawing, watch: () => void) {
    this.#drawing = drawing;
    const canvas = this.#painter.canvas;
    const show = () => this.#show();
    listenToPointer(canvas, drawing);
    this.#cursor = listenToKeys(canvas, drawing);
    offerJudgeInput(drawing, (phrase) => this.#tell(phrase));
    this.#listenToControls();
    onClick("to-watch", watch);

    drawing.addEventListener("change", () => {
      this.#tell(null);
      this.#showSides();
      show();
    });
    canvas.addEventListener("focus", show);
    canvas.addEventListener("blur", show);
    new ResizeObserver(() => requestAnimationFrame(show)).observe(byId("board-frame"));
    onTheme(show);
  }

  /** Shows the grid of an address, if it holds one. */
  openLink(link: string | null): void {
    this.#attempt(() => link && this.#drawing.open(link));
    this.#showSides();
    this.#show();
  }

  #listenToControls(): void {
    const drawing = this.#drawing;
    const edit = (step: (sketch: Sketch) => void) =>
      this.#attempt(() => {
        drawing.change(step);
        drawing.commit();
      });

    for (const input of this.#questions) {
      input.addEventListener("change", () => drawing.ask(input.value === "breach"));
    }
    for (const button of byId("fills").querySelectorAll("button")) {
      const seed = () => crypto.getRandomValues(new Uint32Array(1))[0];
      button.addEventListener("click", () => edit((sketch) => sketch.fill(button.value as Fill, seed())));
    }
    for (const input of this.#sides) {
      input.max = `${Sketch.mostSide()}`;
      input.addEventListener("change", () => {
        const [rows, cols] = this.#sides.map((side) => Math.max(0, Math.min(Number(side.value), 1e9)));
        edit((sketch) => sketch.resize(rows, cols));
        this.#showSides();
      });
    }
    onClick("undo", () => drawing.undo());
    onClick("redo", () => drawing.redo());
    document.addEventListener("keydown", (event) => {
      const letter = letterOf(event);
      const isOurs = (event.ctrlKey || event.metaKey) && !byId("draw").hidden && !isTyping(event);
      if (!isOurs || (letter !== "Z" && letter !== "Y")) return;
      event.preventDefault();
      if (letter === "Y" || event.shiftKey) drawing.redo();
      else drawing.undo();
    });
    onClick("repair", () => {
      this.#repairs = !this.#repairs;
      this.#show();
    });
    onClick("keep-repair", () => {
      const repaired = drawing.sketch.solve(true);
      this.#repairs = false;
      drawing.open(repaired.link);
      repaired.free();
      this.#show();
      byId("repair").focus();
    });
    onClick("share", async () => {
      writeAddress({ grid: drawing.sketch.link });
      this.#tell((await copy(currentLink())) ? WORDS.linkCopied : WORDS.copyAddress);
    });
  }

  #attempt(work: () => unknown): void {
    try {
      work();
    } catch (thrown) {
      this.#tell(causeOf(thrown));
    }
  }

  #tell(phrase: Phrase | null): void {
    tell(byId("draw-message"), phrase);
  }

  #show(): void {
    const { sketch, hasWalls, canUndo, canRedo } = this.#drawing;
    const { rows, cols, ends } = sketch;
    const solved = sketch.solve(this.#repairs);
    const { codes, marks, route, answer } = solved;
    solved.free();
    const cursor = this.#painter.canvas.matches(":focus-visible") ? this.#cursor() : null;
    const scene = { rows, cols, ends, codes, marks, route, cursor };
    this.#painter.paint(scene);
    showAnswer(byId("draw-answer"), answer);
    this.#describeCursor(scene);
    this.#showKey(hasWalls ? "walls" : this.#repairs ? "repair" : "arrows");

    for (const input of this.#questions) input.checked = (input.value === "breach") === hasWalls;
    byId("undo").ariaDisabled = `${!canUndo}`;
    byId("redo").ariaDisabled = `${!canRedo}`;
    byId("repair").hidden = hasWalls;
    byId("repair").ariaPressed = `${this.#repairs}`;
    byId("keep-repair").hidden = hasWalls || !this.#repairs;
  }

  /** Apart from the rest, since a phone's keyboard resizes the page while a side is being typed. */
  #showSides(): void {
    const { rows, cols } = this.#drawing.sketch;
    for (const [index, side] of [rows, cols].entries()) this.#sides[index].value = `${side}`;
  }

  #describeCursor({ cursor, cols, ends, codes, marks, route }: Scene): void {
    if (cursor === null) return;
    const arrow = [WORDS.right, WORDS.down, WORDS.left, WORDS.up][codes[cursor]];
    const onWay = [WORDS.start, WORDS.goal][ends.indexOf(cursor)] ?? (route.includes(cursor) && WORDS.route);
    const [first, second] = [ends.length > 0 ? onWay : arrow, this.#markNames[marks[cursor]]];
    const what = first ? fill(WORDS.both, { first, second }) : second;
    say(byId("cursor"), fill(WORDS.cursor, { row: Math.floor(cursor / cols), col: cursor % cols, what }));
  }

  #showKey(marks: keyof typeof MARKS): void {
    if (this.#keyed === marks + theme()) return;
    this.#keyed = marks + theme();
    const entry = (sample: HTMLElement, name: Phrase) =>
      element("li", "", sample, say(element("span"), name));
    const entries = MARKS[marks].map((mark) => entry(drawCell(mark, 0, 48, theme()), this.#markNames[mark]));
    if (marks === "walls") entries.push(entry(element("i", "route"), WORDS.route));
    byId("draw-key").replaceChildren(...entries);
    say(byId("how-to-draw"), marks === "walls" ? WORDS.howToDrawWalls : WORDS.howToDrawArrows);
    say(byId("board-keys"), marks === "walls" ? WORDS.wallKeys : WORDS.arrowKeys);
  }
}
