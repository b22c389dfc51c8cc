// What survives a reload. It stays in this browser, and the page works without it where storage is forbidden.

type Key = "locale" | "theme" | "problem" | "language" | "source";

export function recall(key: Key): string | null {
  try {
    return localStorage.getItem(`gridway.${key}`);
  } catch {
    return null;
  }
}

/** Says whether the value was kept. */
export function remember(key: Key, value: string): boolean {
  try {
    localStorage.setItem(`gridway.${key}`, value);
    return true;
  } catch {
    return false;
  }
}
