// Two songs to choose, and the same comparison that `akin compare --html` writes.

import { comparisonView } from "akin/comparison.js";
import { html } from "akin/dom.js";
import { call, hasCode } from "akin/page/api.js";
import { picker } from "akin/page/picker.js";
import { seedOf, songAt } from "akin/page/songs.js";
import { later } from "akin/page/states.js";
import { nameOf } from "akin/phrases.js";

/** @typedef {import("akin/page/songs.js").Song} Song */

/**
 * @param {Song} a
 * @param {Song} b
 * @returns {Promise<import("akin/dom.js").Child[]>}
 */
async function compare(a, b) {
  const request = { a: await seedOf(a), b: await seedOf(b) };
  const comparison = await call("Search/Compare", { ...request, illustrate: true }).catch((error) =>
    hasCode(error, "PERMISSION_DENIED") ? call("Search/Compare", request) : Promise.reject(error));
  if (a.file) comparison.a.path = a.file.name;
  if (b.file) comparison.b.path = b.file.name;
  return [
    !comparison.illustrations && html("p", { class: "faint" },
      "Pictures and clips need a token. The key at the top of the page takes one."),
    comparisonView(comparison),
  ];
}

/** @type {import("akin/page/main.js").View} */
export async function compareView(parameters) {
  const [a, b] = await Promise.all([songAt(parameters, "a"), songAt(parameters, "b")]);
  document.title = `Compare${a && b ? `: ${nameOf(a.track)} and ${nameOf(b.track)}` : ""} · akin`;
  return [
    html("h1", {}, "Compare two songs"),
    html("p", { class: "intro" }, "Choose any two, and see how alike they are in melody, " +
      "harmony, rhythm and sound, and where."),
    html("div", { class: "pickers" }, picker("a", "Song A", a), picker("b", "Song B", b)),
    a && b && later("Listening closely to both…", () => compare(a, b)),
  ];
}
