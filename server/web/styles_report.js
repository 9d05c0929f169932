// Starts the page that `akin styles --html` writes.

import "akin/comparison.css";
import "akin/heat_map.css";

import { html } from "akin/dom.js";
import { heatMapView } from "akin/heat_map.js";

const data = /** @type {HTMLElement} */ (document.getElementById("answer"));
document.title = "How the styles relate";
document.body.append(html("main", {}, html("h1", {}, document.title),
  heatMapView(JSON.parse(data.textContent || ""))));
