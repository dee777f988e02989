// A double tap acts once. Its second half must not hit what the first has brought under the finger:
// the next dialog's button, the board behind a dialog, or a button that now says something else.

/** A second tap this soon, in milliseconds, and this near, in pixels, is half of a double tap. With more, a quick player's taps are lost. */
const [SOON, NEAR] = [400, 30];

/** The last tap that counted, and what it hit. */
let last: { event: MouseEvent; hit: ReturnType<typeof under> } | undefined;
let isStray = false;

/** Whether the latest press is to do nothing as a tap. It may still begin a drag. */
export const isStrayTap = () => isStray;

function under({ clientX, clientY }: MouseEvent): { control: Element | null; says: string | undefined } {
  const element = document.elementFromPoint(clientX, clientY);
  const button = element?.closest("button");
  return { control: button ?? element, says: button?.textContent };
}

function hasChanged({ event, hit }: NonNullable<typeof last>): boolean {
  const { control, says } = under(event);
  return control !== hit.control || says !== hit.says;
}

const isClose = (one: MouseEvent, next: MouseEvent) =>
  next.timeStamp - one.timeStamp < SOON && Math.hypot(next.clientX - one.clientX, next.clientY - one.clientY) < NEAR;

function swallow(event: Event): void {
  event.preventDefault();
  event.stopPropagation();
}

export function guardAgainstDoubleTaps(): void {
  let isMouse = false;
  addEventListener("pointerdown", (event) => {
    isMouse = event.pointerType === "mouse";
    isStray = last !== undefined && (isMouse || isClose(last.event, event)) && hasChanged(last);
  }, { capture: true });
  addEventListener("mousedown", (event) => {
    // The system counts a mouse's clicks, at the speed that its user has set.
    if (isMouse && event.detail < 2) isStray = false;
    if (isStray) swallow(event);
  }, { capture: true });
  addEventListener("click", (event) => {
    const isByKey = event.detail === 0;
    if (isByKey) return;
    if (isStray) swallow(event);
    else last = { event, hit: under(event) };
  }, { capture: true });
}
