// The view of an answer to Search/GetStyles. Its styles are in heat_map.css.

import { html } from "akin/dom.js";

/** @param {number} share */
function percent(share) {
  return `${(100 * share).toFixed(1)}%`;
}

/** @typedef {{ text: string, heat: number, title: string }} Cell `heat` runs from 0 to 1. */

/**
 * @param {string[]} styles
 * @param {string} caption
 * @param {(row: number, column: number) => Cell} cellAt
 */
function matrix(styles, caption, cellAt) {
  const rows = styles.map((style, row) => html("tr", {},
    html("th", { scope: "row" }, html("bdi", {}, style)),
    ...styles.map((_, column) => {
      const { text, heat, title } = cellAt(row, column);
      return html("td", { title, class: heat > 0.75 ? "hot" : "", style: `--heat: ${heat}` }, text);
    })));
  const headings = styles.map((style) => html("th", { scope: "col" }, html("bdi", {}, style)));
  return html("figure", { tabindex: 0 }, html("figcaption", {}, caption),
    html("table", {}, html("thead", {}, html("tr", {}, html("td"), ...headings)),
      html("tbody", {}, ...rows)));
}

/** @param {GetStylesResponse} answer */
function similarityMatrix({ styles, similarity }) {
  const largest = Math.max(...similarity.flatMap(({ values }, row) =>
    values.filter((_, column) => column !== row)));
  return matrix(styles, "Similarity: the share of all mistakes that are between the two styles.",
    (row, column) => {
      const value = similarity[row].values[column];
      return {
        text: value.toFixed(2),
        heat: row === column || value === 0 ? 0 : value / largest,
        title: `${styles[row]} and ${styles[column]}`,
      };
    });
}

/** @param {GetStylesResponse} answer */
function confusionMatrix({ styles, confusion }) {
  const totals = confusion.map(({ values }) => values.reduce((sum, count) => sum + count, 0));
  return matrix(styles, "Confusion: how many songs of each row's style were taken for each " +
    "column's.", (row, column) => {
    const count = confusion[row].values[column];
    const share = count / totals[row];
    return {
      text: `${count}`,
      heat: share,
      title: `${percent(share)} of ${styles[row]} taken for ${styles[column]}`,
    };
  });
}

/** @param {GetStylesResponse} answer */
function summary({ by, songs, accuracy, accuracy_by_artist, chance, styles_left_out }) {
  return html("p", {},
    `From the ${by.toLowerCase()} of ${songs} songs, a classifier names the style of ` +
    `${percent(accuracy)} of those that it was not trained on`,
    accuracy_by_artist !== undefined &&
      `, and of ${percent(accuracy_by_artist)} when the artist is new to it too`,
    `. Always naming the commonest would score ${percent(chance)}.`,
    styles_left_out > 0 && ` Styles left out for having too few songs: ${styles_left_out}.`);
}

/**
 * @param {GetStylesResponse} answer
 * @returns {HTMLElement}
 */
export function heatMapView(answer) {
  return html("div", { class: "heat-map" },
    summary(answer), similarityMatrix(answer), confusionMatrix(answer));
}
