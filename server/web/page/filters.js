// The form that narrows an answer. Its fields are parameters of the address.

import { html } from "akin/dom.js";
import { amend } from "akin/page/address.js";
import { icon } from "akin/page/icons.js";

/** @typedef {import("akin/page/address.js").Query} Query */

const notes = ["C", "C#", "D", "D#", "E", "F", "F#", "G", "G#", "A", "A#", "B"];
const keys = notes.flatMap((note) => [`${note} major`, `${note} minor`]);

const ranges = { year: "Year", tempo: "Tempo, in BPM", minutes: "Length, in minutes" };
const switches = {
  other_artists: "Other artists only",
  one_each: "One track for each artist",
  duplicates: "Keep duplicates",
};
const fieldNames = [
  "genre", "artist", "key", "attribute", "value", ...Object.keys(switches),
  ...Object.keys(ranges).flatMap((name) => [`${name}_min`, `${name}_max`]),
];

/**
 * Those of the parameters that are filters.
 * @param {Query} parameters
 */
export function filtersIn(parameters) {
  return Object.fromEntries(Object.entries(parameters).filter(([name]) =>
    fieldNames.includes(name)));
}

/**
 * The `filter` and `variety` of a request.
 * @param {Query} parameters
 */
export function narrowing(parameters) {
  const list = (/** @type {string} */ name) =>
    (parameters[name] || "").split(";").map((value) => value.trim()).filter(Boolean);
  const range = (/** @type {string} */ name, unit = 1) => {
    const [min, max] = [parameters[`${name}_min`], parameters[`${name}_max`]].map((end) =>
      end ? Number(end) * unit : undefined);
    return min === undefined && max === undefined ? undefined : { min, max };
  };
  return {
    filter: {
      genres: list("genre"),
      artists: list("artist"),
      keys: list("key"),
      year: range("year"),
      tempo_bpm: range("tempo"),
      duration_seconds: range("minutes", 60),
      attributes: parameters.attribute ?
        [{ name: parameters.attribute, values: list("value") }] : [],
    },
    variety: {
      exclude_seed_artist: Boolean(parameters.other_artists),
      max_per_artist: parameters.one_each ? 1 : undefined,
      keep_duplicates: Boolean(parameters.duplicates),
    },
  };
}

/** @param {Query} parameters */
function fields(parameters) {
  /** @type {(name: string, attributes: import("akin/dom.js").Attributes) => HTMLElement} */
  const input = (name, attributes) =>
    html("input", { id: `filter-${name}`, name, value: parameters[name], ...attributes });
  /** @type {(label: string, ...inputs: HTMLElement[]) => HTMLElement} */
  const pair = (label, ...inputs) => html("fieldset", {}, html("legend", {}, label), ...inputs);
  const number = { type: "number", min: 0, step: "any" };
  return [
    html("label", {}, "Genre", input("genre", { placeholder: "Jazz; Blues" })),
    html("label", {}, "Artist", input("artist", { placeholder: "Full name" })),
    html("label", {}, "Key", html("select", { id: "filter-key", name: "key" },
      html("option", { value: "" }, "Any"),
      ...keys.map((key) => html("option", { selected: key === parameters.key }, key)))),
    pair("Other metadata",
      input("attribute", { placeholder: "name", "aria-label": "Name" }),
      input("value", { placeholder: "value", "aria-label": "Value" })),
    ...Object.entries(ranges).map(([name, label]) => pair(label,
      input(`${name}_min`, { ...number, placeholder: "from", "aria-label": "From" }),
      input(`${name}_max`, { ...number, placeholder: "to", "aria-label": "To" }))),
    html("div", { class: "switches" }, ...Object.entries(switches).map(([name, label]) =>
      html("label", {},
        input(name, { type: "checkbox", value: 1, checked: Boolean(parameters[name]) }), label))),
  ];
}

/** @param {Query} parameters */
export function filterForm(parameters) {
  /** @param {FormData} data */
  const apply = (data) =>
    amend(Object.fromEntries(fieldNames.map((name) => [name, `${data.get(name) || ""}`])));
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    apply(new FormData(form));
  };
  const form = html("form", { onsubmit }, ...fields(parameters), html("div", { class: "buttons" },
    html("button", { id: "filter-apply", class: "primary" }, "Apply"),
    html("button", { type: "button", onclick: () => apply(new FormData()) }, "Clear")));
  const { length } = Object.keys(filtersIn(parameters));
  return html("details", { class: "filters", open: length > 0 },
    html("summary", {}, icon("filter"), length > 0 ? `Filters (${length})` : "Filters"), form);
}
