// English or Korean. Whatever is said keeps both, so that a change of language needs nothing worked out again.

import type { Answer, Locale, Phrase } from "../engine/module";
import { byId, element, onClick } from "./dom";
import { recall, remember } from "./storage";
import { WORDS, type Word } from "./words";

const said = new WeakMap<Element, Phrase>();
const changes = new EventTarget();
let current: Locale = (recall("locale") ?? navigator.language).startsWith("ko") ? "ko" : "en";

export function locale(): Locale {
  return current;
}

export function onLanguage(listener: () => void): void {
  changes.addEventListener("change", listener);
}

/** Makes a phrase the text of an element, from now on. */
export function say<Target extends HTMLElement>(target: Target, phrase: Phrase): Target {
  said.set(target, phrase);
  target.dataset.said = "";
  target.textContent = phrase[current];
  return target;
}

/** Shows a message, or with none hides its place. */
export function tell(target: HTMLElement, phrase: Phrase | null): void {
  target.hidden = !phrase;
  if (phrase) say(target, phrase).classList.toggle("points", phrase.en.includes("\n"));
}

/** Puts values in place of the `{names}` of a phrase. */
export function fill(phrase: Phrase, values: Record<string, Phrase | string | number>): Phrase {
  const filled = (locale: Locale) =>
    phrase[locale].replace(/\{(\w+)\}/g, (_, name: string) => {
      const value = values[name];
      return typeof value === "object" ? value[locale] : value.toLocaleString(locale);
    });
  return { en: filled("en"), ko: filled("ko") };
}

/** The engine throws phrases. Anything else that goes wrong has words in one language. */
export function causeOf(thrown: unknown): Phrase {
  const isPhrase = typeof thrown === "object" && thrown !== null && "ko" in thrown;
  return isPhrase ? (thrown as Phrase) : fill(WORDS.unexpected, { cause: `${thrown}` });
}

export function option(value: string, name: Phrase): HTMLOptionElement {
  return say(new Option("", value), name);
}

export function showAnswer(target: HTMLElement, { number, meaning, details }: Answer): void {
  target.replaceChildren(
    say(element("span", "meaning"), meaning),
    element("strong", "number", number?.toLocaleString("en") ?? "–"),
    say(element("span", "aside"), details),
  );
}

export function startLanguage(): void {
  onClick("locale", () => {
    current = current === "en" ? "ko" : "en";
    remember("locale", current);
    apply();
  });
  for (const target of document.querySelectorAll<HTMLElement>("[data-word]")) {
    say(target, WORDS[target.dataset.word as Word]);
  }
  apply();
}

function apply(): void {
  document.documentElement.lang = current;
  document.title = WORDS.title[current];
  byId("locale").lang = current === "en" ? "ko" : "en";
  for (const target of document.querySelectorAll("[data-said]")) {
    target.textContent = said.get(target)?.[current] ?? "";
  }
  for (const target of document.querySelectorAll<HTMLElement>("[data-label]")) {
    target.ariaLabel = WORDS[target.dataset.label as Word][current];
  }
  changes.dispatchEvent(new Event("change"));
}
