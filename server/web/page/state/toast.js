import { signal } from "@preact/signals";

const toastMilliseconds = 6000;

export const toastText = signal("");
let timer = 0;

/**
 * Says something in passing.
 * @param {string} text
 */
export function toast(text) {
  toastText.value = text;
  clearTimeout(timer);
  timer = setTimeout(() => (toastText.value = ""), toastMilliseconds);
}
