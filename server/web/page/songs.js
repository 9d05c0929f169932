// A song is a track of the catalogue, or a file from this device. In an address, a track is
// `ROLE=ID`, and a file is `ROLE_file=NAME`, which only the tab that it was dropped in can follow.

import { CallError, call } from "akin/page/api.js";

/** @typedef {import("akin/page/address.js").Query} Query */
/** @typedef {{track: Track, preview: Preview, file?: undefined}} Catalogued */
/** @typedef {{track: Track, preview?: undefined, file: File}} Dropped */
/** @typedef {Catalogued | Dropped} Song */

const maxFileMebibytes = 256;

/** @type {Map<string, File>} */
const files = new Map();

/**
 * @param {Track[]} tracks Up to 100.
 * @returns {Promise<Catalogued[]>}
 */
export async function songsOf(tracks) {
  const { previews } = await call("Catalog/GetPreviews", { ids: tracks.map(({ id }) => id) });
  return tracks.map((track, i) => ({ track, preview: previews[i] }));
}

/** @param {string} id */
export async function songWithId(id) {
  return (await songsOf([await call("Catalog/GetTrack", { id })]))[0];
}

/**
 * @param {string} name
 * @returns {Dropped}
 */
function droppedSong(name) {
  const file = files.get(name);
  if (!file) {
    throw new CallError("FILE_GONE", `a link cannot carry the file “${name}”`);
  }
  if (file.size > maxFileMebibytes * 2 ** 20) {
    throw new CallError("INVALID_ARGUMENT", `the file is over ${maxFileMebibytes} MiB`);
  }
  const track = { id: "", path: "", title: file.name, start_seconds: 0, duration_seconds: 0 };
  return { track: /** @type {Track} */ (track), file };
}

/**
 * @param {Query} parameters
 * @param {string} role
 * @returns {Promise<Song | undefined>}
 */
export async function songAt(parameters, role) {
  if (parameters[`${role}_file`]) return droppedSong(parameters[`${role}_file`]);
  return parameters[role] ? songWithId(parameters[role]) : undefined;
}

/**
 * The parameters that give `role` to a song, a file or nothing.
 * @param {string} role
 * @param {{track?: Track, file?: File}} song
 * @returns {Query}
 */
export function inRole(role, { track, file } = {}) {
  let name = file ? file.name : "";
  for (let copy = 2; file && (files.get(name) || file) !== file; ++copy) {
    name = `${file.name} (${copy})`;
  }
  if (file) files.set(name, file);
  return { [role]: track ? track.id : "", [`${role}_file`]: name };
}

/**
 * As the API's `Seed`.
 * @param {Song} song
 * @returns {Promise<object>}
 */
export async function seedOf({ track, file }) {
  if (!file) return { track_id: track.id };
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve({ audio: `${reader.result}`.split(",")[1] || "" });
    reader.onerror = () => reject(new CallError("INVALID_ARGUMENT", "the file cannot be read"));
    reader.readAsDataURL(file);
  });
}
