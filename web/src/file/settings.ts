// The form that says how a file is read, and where its route starts and ends.

import { type Cell, encodings, type Kind, type Settings } from "../engine/module";
import { byId } from "../page/dom";
import { option } from "../page/language";
import { WORDS } from "../page/words";

export class SettingsForm {
  readonly #form = byId<HTMLFormElement>("settings");
  readonly #pickers = [...this.#form.querySelectorAll("button")];
  readonly #onChange: () => void;

  constructor(onChange: () => void) {
    this.#onChange = () => this.#form.reportValidity() && onChange();
    this.#field("encoding").append(
      option("", WORDS.usualEncoding),
      ...encodings().map((name) => new Option(name)),
    );
    this.#field("first-row").append(option("", WORDS.asPlaced), new Option("north"), new Option("south"));
    this.#form.addEventListener("submit", (event) => event.preventDefault());
    this.#form.addEventListener("change", this.#onChange);
    for (const picker of this.#pickers) {
      picker.addEventListener("click", () => this.#arm(picker.ariaPressed === "true" ? null : picker));
    }
  }

  /** Starts afresh for a new file, whose kind is left to the engine. */
  reset(given: Record<string, string>): void {
    this.#form.reset();
    this.#arm(null);
    for (const [name, value] of Object.entries({ kind: "", ...given })) this.#field(name).value = value;
  }

  read(): Settings {
    const fields = Object.fromEntries(new FormData(this.#form)) as Record<string, string>;
    const cell = (text: string) => text.match(/\d+/g)?.map(Number) as Cell | undefined;
    return { ...fields, from: cell(fields.from), to: cell(fields.to), diagonal: "diagonal" in fields };
  }

  /** Shows the fields that a kind has. After a refusal, it is those on the meaning of values that may help. */
  show(kind: Kind, ends: [Cell, Cell] | null, wasRefused: boolean): void {
    this.#field("kind").value = kind;
    for (const part of this.#form.querySelectorAll<HTMLElement>("[data-kinds]")) {
      part.hidden = !part.dataset.kinds?.split(" ").includes(kind);
    }
    for (const [end, name] of ["from", "to"].entries())
      this.#field(name).placeholder = ends?.[end].join(", ") ?? "";
    if (wasRefused) byId<HTMLDetailsElement>("reading").open = true;
  }

  /** Takes a cell that was tapped, if the start or the goal is being picked. */
  pick(cell: Cell): void {
    const armed = this.#pickers.find((picker) => picker.ariaPressed === "true");
    if (!armed) return;
    this.#field(armed.value).value = cell.join(", ");
    this.#arm(null);
    this.#onChange();
  }

  #arm(armed: HTMLButtonElement | null): void {
    for (const picker of this.#pickers) picker.ariaPressed = `${picker === armed}`;
    byId("viewer").classList.toggle("picking", armed !== null);
    if (armed) byId("viewer").scrollIntoView({ block: "nearest" });
  }

  #field(name: string): HTMLInputElement {
    return this.#form.elements.namedItem(name) as HTMLInputElement;
  }
}
