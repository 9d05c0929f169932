// Starts the page that `akin styles --html` writes.

import { heatMapView } from "akin/heat_map.js";

const data = /** @type {HTMLElement} */ (document.getElementById("styles"));
document.querySelector("main")?.append(heatMapView(JSON.parse(data.textContent || "")));
