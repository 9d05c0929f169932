// The part of the address after "#" holds all that a view shows, so any view can be linked to.
// It reads as in "#/similar?seed=1001&genre=Jazz".

import { signal } from "@preact/signals";

function readAddress() {
  const [, view, query] = /** @type {string[]} */ (location.hash.match(/^#?\/?([^?]*)\??(.*)/));
  return { view: view || "tracks", parameters: Object.fromEntries(new URLSearchParams(query)) };
}

export const address = signal(readAddress());
addEventListener("hashchange", () => (address.value = readAddress()));

/**
 * @param {string} view
 * @param {Query} parameters Empty ones are left out.
 */
export function linkTo(view, parameters = {}) {
  const query = `${new URLSearchParams(Object.entries(parameters).filter(([, value]) => value))}`;
  return `#/${view}${query && "?"}${query}`;
}

/**
 * Goes to the same view, with other values for some of its parameters.
 * @param {Query} changes
 * @param {{inPlace?: boolean}} how In place, it is no step for Back to undo.
 */
export function amend(changes, { inPlace = false } = {}) {
  const { view, parameters } = address.value;
  const link = linkTo(view, { ...parameters, ...changes });
  if (inPlace) history.replaceState(history.state, "", link);
  else history.pushState({ top: scrollY }, "", link);
  address.value = readAddress();
}

/**
 * How many entries of a long list to show.
 * @param {Query} parameters
 * @param {number} step
 */
export function shownCount({ shown }, step) {
  return Math.max(Math.trunc(Number(shown)) || 0, step);
}
