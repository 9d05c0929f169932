// The parameters of the address that narrow an answer.

import { CallError } from "akin/page/state/api.js";

export const rangeLabels = { year: "Year", tempo: "Tempo, in BPM", minutes: "Length, in minutes" };

export const switchLabels = {
  other_artists: "Other artists only",
  one_each: "One track for each artist",
  duplicates: "Keep duplicates",
};

export const filterNames = [
  "genre", "artist", "key", "attribute", "value", ...Object.keys(switchLabels),
  ...Object.keys(rangeLabels).flatMap((name) => [`${name}_min`, `${name}_max`]),
];

/**
 * Those of the parameters that are filters.
 * @param {Query} parameters
 */
export function filtersIn(parameters) {
  return Object.fromEntries(Object.entries(parameters).filter(([name]) =>
    filterNames.includes(name)));
}

/**
 * A sentence that names a field which makes no sense, if one does.
 * @param {Query} filters
 */
export function problemWith(filters) {
  for (const [name, label] of Object.entries(rangeLabels)) {
    const [min, max] = [filters[`${name}_min`], filters[`${name}_max`]];
    if (Number.isNaN(Number(min ?? 0) + Number(max ?? 0))) return `${label}: give numbers`;
    if (min && max && Number(min) > Number(max)) return `${label}: give the smaller number first`;
  }
  if (filters.value && !filters.attribute) return "Other metadata: choose a name for that value";
  if (filters.attribute && !filters.value) return "Other metadata: give a value for that name";
  return undefined;
}

/**
 * The `filter` and `variety` of a request.
 * @param {Query} parameters
 */
export function narrowing(parameters) {
  const problem = problemWith(parameters);
  if (problem) throw new CallError("INVALID_ARGUMENT", problem);
  const list = (/** @type {string} */ name, separator = /[;,]/) =>
    (parameters[name] ?? "").split(separator).map((value) => value.trim()).filter(Boolean);
  // A tempo is shown as a whole number, which stands for all within `slack` of it.
  const range = (/** @type {string} */ name, unit = 1, slack = 0) => {
    const [min, max] = [parameters[`${name}_min`], parameters[`${name}_max`]];
    if (!min && !max) return undefined;  // The server would count an empty range as a filter.
    return {
      min: min ? Number(min) * unit - slack : undefined,
      max: max ? Number(max) * unit + slack : undefined,
    };
  };
  const { attribute, value } = parameters;
  return {
    filter: {
      genres: list("genre"),
      artists: list("artist", /;/),
      keys: list("key"),
      year: range("year"),
      tempo_bpm: range("tempo", 1, 0.5),
      duration_seconds: range("minutes", 60),
      attributes: attribute ? [{ name: attribute, values: [value, ...list("value")] }] : [],
    },
    variety: {
      exclude_seed_artist: Boolean(parameters.other_artists),
      max_per_artist: parameters.one_each ? 1 : undefined,
      keep_duplicates: Boolean(parameters.duplicates),
    },
  };
}
