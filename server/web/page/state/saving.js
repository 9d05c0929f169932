import { html } from "akin/dom.js";
import { bytesOf } from "akin/plot.js";

/** Long enough for the browser to have read it. */
const keptMilliseconds = 60_000;

/**
 * Has the browser save a file.
 * @param {string} name
 * @param {string} base64
 */
export function save(name, base64) {
  const file = new Blob([bytesOf(base64)], { type: "application/octet-stream" });
  const href = URL.createObjectURL(file);
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), keptMilliseconds);
}
