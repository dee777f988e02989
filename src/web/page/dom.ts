// Small helpers for the document. All text goes in as text.

export function find<Kind extends Element>(id: string, kind: new () => Kind): Kind {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page has no #${id}`);
  return found;
}

export const element = (id: string) => find(id, HTMLElement);
export const input = (id: string) => find(id, HTMLInputElement);
export const select = (id: string) => find(id, HTMLSelectElement);
export const button = (id: string) => find(id, HTMLButtonElement);
export const dialog = (id: string) => find(id, HTMLDialogElement);

export function write(id: string, text: string): void {
  element(id).textContent = text;
}

export function html<Tag extends keyof HTMLElementTagNameMap>(tag: Tag, text: string): HTMLElementTagNameMap[Tag] {
  return Object.assign(document.createElement(tag), { textContent: text });
}

export function svg(tag: string, attributes: Record<string, string | number>, text = ""): SVGElement {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
  node.textContent = text;
  return node;
}

/** A clause of the library's, or an error, as a sentence. */
export function sentence(clause: unknown): string {
  const text = clause instanceof Error ? clause.message : String(clause);
  return text.charAt(0).toUpperCase() + text.slice(1) + (text.endsWith(".") ? "" : ".");
}

/** Hides a control but keeps its place, so that no other moves. */
export function reserve(id: string, isShown: boolean): void {
  element(id).classList.toggle("absent", !isShown);
}

/** A field's value. It throws unless that is a whole number in the range. */
export function whole(id: string, name: string, least: number, most: number): number {
  const number = input(id).valueAsNumber;
  if (!Number.isInteger(number) || number < least || number > most) {
    throw new Error(`${name} must be a whole number from ${least} to ${most.toLocaleString("en")}`);
  }
  return number;
}
