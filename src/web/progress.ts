// The way by which the library tells of its progress, during a call.

export type Listener = (text: string) => void;

let listener: Listener | undefined;

export function listen(next: Listener | undefined): void {
  listener = next;
}

export function report(text: string): void {
  listener?.(text);
}
