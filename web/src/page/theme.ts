// Light or dark: as the system is, until the user chooses.

import { byId, onClick } from "./dom";
import { recall, remember } from "./storage";

export type Theme = "light" | "dark";

const system = matchMedia("(prefers-color-scheme: dark)");
const changes = new EventTarget();
let chosen = recall("theme");

export function theme(): Theme {
  return (chosen ? chosen === "dark" : system.matches) ? "dark" : "light";
}

export function onTheme(listener: () => void): void {
  changes.addEventListener("change", listener);
}

export function startTheme(): void {
  system.addEventListener("change", apply);
  onClick("theme", () => {
    chosen = theme() === "dark" ? "light" : "dark";
    remember("theme", chosen);
    apply();
  });
  apply();
}

function apply(): void {
  document.documentElement.style.colorScheme = theme();
  byId("theme").ariaPressed = `${theme() === "dark"}`;
  changes.dispatchEvent(new Event("change"));
}
