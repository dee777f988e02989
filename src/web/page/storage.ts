// The browser's storage. A tab keeps its own values, and a new tab starts from those that were saved last.

import { dismiss, notify } from "./messages.js";

/** Version 1 is only read. So a page of that release, in another tab, finds its own values unchanged. */
type Version = 1 | 2;
type Area = "sessionStorage" | "localStorage";

const WRITTEN: Version = 2;

/** The keys that could not be saved the last time. */
const unsaved = new Set<string>();

const keyOf = (name: string, version: Version) => `tempter-${version}-${name}`;

export function write(area: Area, name: string, value: unknown): boolean {
  const [key, wasFine] = [keyOf(name, WRITTEN), unsaved.size === 0];
  try {
    window[area].setItem(key, JSON.stringify(value));
    unsaved.delete(area + key);
    if (unsaved.size === 0) dismiss("storage");
    return true;
  } catch {
    unsaved.add(area + key);
    const text = "The browser's storage is full or switched off, so a reload would lose some of this. Save it as a file.";
    if (wasFine) notify(text, { topic: "storage" });
    return false;
  }
}

export function read(area: Area, name: string, version = WRITTEN): unknown {
  try {
    return JSON.parse(window[area].getItem(keyOf(name, version)) ?? "null");
  } catch {
    return null;
  }
}

export function save(name: string, value: unknown): void {
  write("sessionStorage", name, value);
  write("localStorage", name, value);
}

/** The tab's own value, or else the last that any tab saved. From then on it is the tab's own. */
export function restore<Value>(name: string, fallback: Value, migrate: (old: unknown, area: Area) => Value, oldName = name): Value {
  const from = (area: Area) => {
    const old = read(area, oldName, 1);
    return (read(area, name) ?? (old === null ? null : migrate(old, area))) as Value | null;
  };
  const value = from("sessionStorage") ?? from("localStorage") ?? fallback;
  write("sessionStorage", name, value);
  return value;
}

/** Keeps the values of the fields that have `data-keep`. */
export function keepFields(): void {
  for (const field of document.querySelectorAll<HTMLInputElement>("[data-keep]")) {
    field.value = restore(field.id, field.value, String);
    field.addEventListener("input", () => save(field.id, field.value));
  }
}
