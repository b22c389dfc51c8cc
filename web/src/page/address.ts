// The part of the address after `#`, which a link shares and no server sees.

type Key = "part" | "grid" | "lessons";

/** Safari refuses to change the address much more often. */
const MILLISECONDS_PER_CHANGE = 350;

let fields = new URLSearchParams(location.hash.slice(1));
let changedAt = Number.NEGATIVE_INFINITY;
let timer: number | undefined;

export function readAddress(key: Key): string | null {
  return fields.get(key);
}

export function writeAddress(changes: Partial<Record<Key, string>>, history?: "as a new page"): void {
  if (history && timer !== undefined) replace();
  for (const [key, value] of Object.entries(changes)) fields.set(key, value);
  if (history) window.history.pushState(null, "", currentLink());
  else if (performance.now() - changedAt > MILLISECONDS_PER_CHANGE) replace();
  else timer ??= window.setTimeout(replace, MILLISECONDS_PER_CHANGE);
}

export function currentLink(): string {
  return new URL(`#${fields}`, location.href).href;
}

/** Hears when the user goes back, or opens another link. */
export function onAddress(listener: () => void): void {
  window.addEventListener("popstate", () => {
    fields = new URLSearchParams(location.hash.slice(1));
    listener();
  });
}

function replace(): void {
  clearTimeout(timer);
  timer = undefined;
  changedAt = performance.now();
  history.replaceState(null, "", currentLink());
}
