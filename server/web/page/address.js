// The part of the address after "#" holds all that a view shows, so any view can be linked to.
// It reads as in "#/similar?seed=1001&genre=Jazz".

/** @typedef {Record<string, string>} Query */

export function currentAddress() {
  const [, view, query] = /** @type {string[]} */ (location.hash.match(/^#?\/?([^?]*)\??(.*)/));
  /** @type {Query} */
  const parameters = {};
  new URLSearchParams(query).forEach((value, name) => (parameters[name] = value));
  return { view: view || "tracks", parameters };
}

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
 */
export function amend(changes) {
  const { view, parameters } = currentAddress();
  location.hash = linkTo(view, { ...parameters, ...changes });
}
