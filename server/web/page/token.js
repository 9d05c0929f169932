// The token is kept in this browser's storage for this origin, and leaves it only in a header.

import { html } from "akin/dom.js";

const storageKey = "akin token";

/** @type {Promise<boolean> | undefined} Calls that are refused together share one question. */
let question;

export function storedToken() {
  return localStorage.getItem(storageKey) || "";
}

/**
 * @param {string} reason
 * @param {(token: string) => Promise<unknown>} tryOut Fails if the server refuses the token.
 */
function tokenDialog(reason, tryOut) {
  const input = html("input", {
    type: "password", required: true, autofocus: true, autocomplete: "off", pattern: "[ -~]+",
  });
  const refusal = html("p", { class: "refusal", role: "alert" });
  const onsubmit = async (/** @type {Event} */ event) => {
    event.preventDefault();
    const token = input.value.trim();
    try {
      await tryOut(token);
      localStorage.setItem(storageKey, token);
      dialog.close("changed");
    } catch (error) {
      refusal.textContent = `Not accepted: ${/** @type {Error} */ (error).message}.`;
      input.select();
    }
  };
  const forget = () => {
    localStorage.removeItem(storageKey);
    dialog.close("changed");
  };
  /** @type {HTMLDialogElement} */
  const dialog = html("dialog", { "aria-label": "Token" }, html("form", { onsubmit },
    html("h2", {}, reason),
    html("p", { class: "faint" }, "Whoever runs the server has it, as ",
      html("code", {}, "AKIN_TOKEN"), " or ", html("code", {}, "AKIN_READ_TOKEN"),
      ". This browser will remember it, and it is never part of a link."),
    html("label", {}, "Token", input), refusal,
    html("div", { class: "buttons" },
      html("button", { class: "primary" }, "Continue"),
      html("button", { type: "button", onclick: () => dialog.close() }, "Cancel"),
      storedToken() && html("button", { type: "button", onclick: forget }, "Forget my token"))));
  return dialog;
}

/**
 * @param {string} reason
 * @param {(token: string) => Promise<unknown>} tryOut
 * @returns {Promise<boolean>} Whether the stored token has changed.
 */
export function askForToken(reason, tryOut) {
  question = question || new Promise((resolve) => {
    const dialog = document.body.appendChild(tokenDialog(reason, tryOut));
    dialog.addEventListener("close", () => {
      dialog.remove();
      question = undefined;
      resolve(dialog.returnValue === "changed");
    });
    dialog.showModal();
  });
  return question;
}
