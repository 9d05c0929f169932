// What stands beside the map: how much of the variance it shows, and how the styles relate.

import { html } from "akin/dom.js";
import { heatMapView } from "akin/heat_map.js";
import { call, hasCode } from "akin/page/api.js";
import { later, reasonOf } from "akin/page/states.js";
import { counted } from "akin/phrases.js";
import { Plot } from "akin/plot.js";

/** @type {Map<string, Promise<GetStylesResponse>>} Each answer costs the server seconds. */
const knownStyles = new Map();

/** @param {number[]} shares Of the variance, along each component. */
export function variancePanel(shares) {
  const heading = html("h2", {}, "Explained variance");
  if (shares.length === 0) {
    return html("section", { class: "card" }, heading,
      html("p", { class: "faint" }, "This needs two different tracks. Index more music."));
  }
  /** @type {[number, number][]} */
  const curve = [[0, 0]];
  shares.forEach((share, i) => curve.push([i + 1, curve[i][1] + 100 * share]));
  const shown = curve.slice(0, 3);
  const step = [1, 2, 5, 10, 20, 50, 100].find((s) => shares.length / s <= 6) || 200;
  const plot = new Plot(
    { from: 0, to: shares.length, title: "Components",
      ticks: curve.filter(([x]) => x % step === 0).map(([x]) => [x, `${x}`]) },
    { from: 0, to: 100, ticks: [0, 25, 50, 75, 95].map((y) => [y, `${y}%`]) },
    "variance", "The share of the variance that the first components explain together");
  plot.rule();
  plot.draw([[...curve, [shares.length, 0]]], "area");
  plot.draw([curve], "curve");
  plot.draw([shown], "curve shown");
  return html("section", { class: "card" }, heading,
    html("p", { class: "faint" }, `The map shows ${Math.round(shown[shown.length - 1][1])}% of ` +
      `how these tracks differ. To show 95% takes ${counted(shares.length, "component")}, so ` +
      "true neighbours may lie apart here."),
    plot.element);
}

/**
 * @param {GetMapResponse} map
 * @param {string} by
 */
function heatMap({ model_id, tracks }, by) {
  return later("Training a classifier…", async () => {
    const key = `${model_id} ${tracks} ${by}`;
    const answer = knownStyles.get(key) || call("Search/GetStyles", { by });
    knownStyles.set(key, answer);
    try {
      return [heatMapView(await answer)];
    } catch (error) {
      knownStyles.delete(key);
      if (!hasCode(error, "FAILED_PRECONDITION")) throw error;
      return [html("p", { class: "faint" }, reasonOf(error))];
    }
  });
}

/** @param {GetMapResponse} map */
export function stylesPanel(map) {
  const figure = html("div", {}, heatMap(map, "SOUND"));
  const onchange = () => figure.replaceChildren(heatMap(map, select.value));
  const select = html("select", { onchange, "aria-label": "Relate styles" },
    html("option", { value: "SOUND" }, "By sound"),
    html("option", { value: "LYRICS" }, "By lyrics"));
  return html("section", { class: "card styles" },
    html("header", {}, html("h2", {}, "How the styles relate"), select), figure);
}
