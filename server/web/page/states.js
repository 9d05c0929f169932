// What stands in a view's place while it loads, when it is empty, and when it fails.

import { html } from "akin/dom.js";
import { CallError } from "akin/page/api.js";
import { sentence } from "akin/phrases.js";

/** @typedef {import("akin/dom.js").Child} Child */

const toastMilliseconds = 6000;

/** @type {Record<string, [string, string]>} A heading and a remedy, by the error's code. */
const advice = {
  UNREACHABLE: ["No connection", "Check that akin serve is still running."],
  UNAUTHENTICATED: ["A token is needed", "Try again, and enter it."],
  PERMISSION_DENIED: ["Not allowed", "The key at the top of the page takes a token."],
  NOT_FOUND: ["Not found", "It may have been removed. Find it by name instead."],
  FILE_GONE: ["The file is not here", "Drop it on this page again."],
  INVALID_ARGUMENT: ["That cannot be used", "Choose another, or change what you entered."],
  FAILED_PRECONDITION: ["Not possible yet", ""],
  RESOURCE_EXHAUSTED: ["Too much at once", "Try again in a moment."],
};

/**
 * @param {string} heading
 * @param {Child[]} remedy What to do about it.
 */
export function notice(heading, ...remedy) {
  return html("div", { class: "notice" }, html("h2", {}, heading), html("p", {}, ...remedy));
}

/**
 * The error's message, less the name of the request's field, which means nothing here.
 * @param {unknown} error
 */
export function reasonOf(error) {
  return sentence(/** @type {Error} */ (error).message.replace(/^[a-z_\d.[\]]+: /, ""));
}

/**
 * @param {unknown} error
 * @param {() => void} retry
 */
function failure(error, retry) {
  const [heading, remedy] = (error instanceof CallError && advice[error.code]) ||
    ["Something went wrong", ""];
  const element = notice(heading, `${reasonOf(error)} ${remedy}`);
  element.setAttribute("role", "alert");
  element.append(html("button", { onclick: retry }, "Try again"));
  return element;
}

/**
 * An element that says `waiting`, and then holds what `load` gives, or why it failed.
 * @param {string} waiting
 * @param {() => Promise<Child[]>} load
 */
export function later(waiting, load) {
  const slot = html("div", { class: "slot" });
  const fill = async () => {
    slot.replaceChildren(html("p", { class: "loading", role: "status" }, waiting));
    const content = await load().catch((error) => [failure(error, fill)]);
    slot.replaceChildren(...html("div", {}, ...content).childNodes);
  };
  fill();
  return slot;
}

export const toasts = html("div", { class: "toasts", role: "status" });

/**
 * Says something in passing.
 * @param {Child[]} words
 */
export function toast(...words) {
  const message = html("p", {}, ...words);
  toasts.replaceChildren(message);
  setTimeout(() => message.remove(), toastMilliseconds);
}

export function emptyCatalogue() {
  return notice("The catalogue is empty", "Run ", html("code", {}, "akin index ~/Music"),
    " where the server runs, and reload this page. The server need not be restarted.");
}
