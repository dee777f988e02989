// A link that holds a whole puzzle: `#v=1&puzzle=…`, with its JSON in base64url, and `&play` to play it.
// Every later release must open version 1.

const VERSION = "1";

export interface Linked {
  puzzle: string;
  isPlaying: boolean;
}

export function linkTo({ puzzle, isPlaying }: Linked): string {
  const bytes = Array.from(new TextEncoder().encode(puzzle), (byte) => String.fromCharCode(byte));
  const code = btoa(bytes.join("")).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return new URL(`#v=${VERSION}&puzzle=${code}${isPlaying ? "&play" : ""}`, location.href).href;
}

export function fromLink(hash: string): Linked {
  const fields = new URLSearchParams(hash.slice(1));
  const [version, code] = [fields.get("v"), fields.get("puzzle")];
  if (version !== null && version !== VERSION) throw new Error("it is from a later version of tempter");
  if (version === null || !code) throw new Error("it holds no puzzle");
  try {
    const bytes = Uint8Array.from(atob(code.replaceAll("-", "+").replaceAll("_", "/")), (it) => it.charCodeAt(0));
    return { puzzle: new TextDecoder("utf-8", { fatal: true }).decode(bytes), isPlaying: fields.has("play") };
  } catch {
    throw new Error("it is damaged or cut short");
  }
}
