// What outlives a reload. A tab keeps its own, and a new tab starts from the last one's.

const PREFIX = "tempter-1-";

export function save(key: string, value: unknown): void {
  try {
    const json = JSON.stringify(value);
    sessionStorage.setItem(PREFIX + key, json);
    localStorage.setItem(PREFIX + key, json);
  } catch {
    // Storage is full or switched off. The page works without it.
  }
}

export function restore(key: string): unknown {
  try {
    return JSON.parse(sessionStorage.getItem(PREFIX + key) ?? localStorage.getItem(PREFIX + key) ?? "null");
  } catch {
    return null;
  }
}

/** Keeps the values of the fields that have `data-keep`. */
export function keepFields(): void {
  for (const field of document.querySelectorAll<HTMLInputElement>("[data-keep]")) {
    const kept = restore(field.id);
    if (typeof kept === "string") field.value = kept;
    field.addEventListener("input", () => save(field.id, field.value));
  }
}
