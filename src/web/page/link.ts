// A link that holds a whole puzzle: `#v=1&puzzle=…`, with its JSON in base64url, and `play` as one more field to play it.
// Every later release must open version 1.

const VERSION = "1";

export interface Linked {
  puzzle: string;
  isPlaying: boolean;
}

export function linkTo({ puzzle, isPlaying }: Linked): string {
  const bytes = Array.from(new TextEncoder().encode(puzzle), (byte) => String.fromCharCode(byte));
  const code = btoa(bytes.join("")).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  // `play` comes first, so that a link that loses its end cannot show the solution.
  return new URL(`#v=${VERSION}${isPlaying ? "&play" : ""}&puzzle=${code}`, location.href).href;
}

/** The part from `#` on, if a text is a link to a puzzle. */
export const hashIn = (text: string) => /^[^{]*?(#v=\S*)/.exec(text)?.[1];

export const DAMAGED = "it is damaged or cut short";

/** A link in a sentence often takes the full stop or the bracket after it along. */
export function fromLink(hash: string): Linked {
  const fields = new URLSearchParams(hash.slice(1));
  const [version, code] = [fields.get("v"), /^[\w-]*/.exec(fields.get("puzzle") ?? "")?.[0]];
  if (version && version !== VERSION) throw new Error("it is from a later version of tempter");
  if (!version || !code) throw new Error("it holds no puzzle");
  try {
    const bytes = Uint8Array.from(atob(code.replaceAll("-", "+").replaceAll("_", "/")), (it) => it.charCodeAt(0));
    return { puzzle: new TextDecoder("utf-8", { fatal: true }).decode(bytes), isPlaying: /&(?!puzzle=)(p|$)/.test(hash) };
  } catch {
    throw new Error(DAMAGED);
  }
}
