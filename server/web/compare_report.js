// Starts the page that `akin compare --html` writes.

import "akin/comparison.css";

import { comparisonView } from "akin/comparison.js";
import { playOneAtATime } from "akin/dom.js";
import { nameOf } from "akin/phrases.js";

const data = /** @type {HTMLElement} */ (document.getElementById("answer"));
const comparison = JSON.parse(data.textContent || "");
document.title = `${nameOf(comparison.a)} compared with ${nameOf(comparison.b)}`;
document.body.append(comparisonView(comparison));
playOneAtATime();
