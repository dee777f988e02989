// Messages. They have a row of their own at the foot of the page, so they cover nothing.

import { element, html, sentence } from "./dom.js";

/**
 * A message about a `change` goes with the next one. An `error` goes then too, and with any other success.
 * One about `storage` stays while it is true.
 */
type Topic = "change" | "error" | "storage";

const shown = new Map<Topic, HTMLElement>();

export function dismiss(topic: Topic): void {
  shown.get(topic)?.remove();
  shown.delete(topic);
}

/** Takes the place of the topic's last message. `extra` is a control that goes with it. */
export function notify(text: string, { topic = "change", extra }: { topic?: Topic; extra?: HTMLElement } = {}): void {
  const [message, close] = [html("div", ""), html("button", "×")];
  close.ariaLabel = "Close the message";
  close.onclick = () => dismiss(topic);
  message.append(html("p", text), extra ?? "", close);
  // Only the latest of the passing messages is shown.
  (topic === "storage" ? [topic] : (["change", "error"] as const)).forEach(dismiss);
  shown.set(topic, message);
  element("notice").append(message);
}

export const complain = (error: unknown) => notify(sentence(error), { topic: "error" });

/** A handler that runs `action`, and tells the user if that fails. */
export const guarded = (action: () => void) => () => {
  try {
    action();
  } catch (error) {
    complain(error);
  }
};

export const offer = (label: string, action: () => void) => Object.assign(html("button", label), { onclick: guarded(action) });
