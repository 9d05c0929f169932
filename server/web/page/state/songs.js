// A song is a track of the catalogue, or a file from this device. In an address, a track is
// `ROLE=ID`, and a file is `ROLE_file=NAME`, which only the tab that it was dropped in can follow.

import { signal } from "@preact/signals";
import { CallError, call } from "akin/page/state/api.js";

const maxFileMebibytes = 256;
const previewsPerCall = 100;

/** @type {Signal<Map<string, File>>} By the name in the address. It only grows. */
export const files = signal(new Map());

/**
 * @param {Track[]} tracks
 * @returns {Promise<Catalogued[]>}
 */
export async function songsOf(tracks) {
  const previews = [];
  for (let first = 0; first < tracks.length; first += previewsPerCall) {
    const ids = tracks.slice(first, first + previewsPerCall).map(({ id }) => id);
    previews.push(...(await call("Catalog/GetPreviews", { ids })).previews);
  }
  return previews.map((preview, i) => ({ track: tracks[i], preview }));
}

/**
 * Matches or plays, each with the song of its track.
 * @template {{track: Track}} Found
 * @param {Found[]} found
 */
export async function withSongs(found) {
  const songs = await songsOf(found.map(({ track }) => track));
  return found.map((one, i) => ({ ...one, song: songs[i] }));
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
  const file = files.value.get(name);
  if (!file) throw new CallError("FILE_GONE", `a link cannot carry the file “${name}”`);
  if (file.size > maxFileMebibytes * 2 ** 20) {
    throw new CallError("INVALID_ARGUMENT", `“${file.name}” is over ${maxFileMebibytes} MiB`);
  }
  const track = { id: "", path: "", title: file.name, start_seconds: 0, duration_seconds: 0 };
  return { track: /** @type {Track} */ (track), file, name };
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
 * What the address gives for `role`: an id or a file's name, or nothing.
 * @param {Query} parameters
 * @param {string} role
 */
export function holderOf(parameters, role) {
  return parameters[`${role}_file`] ? ["file", parameters[`${role}_file`]] : parameters[role];
}

/**
 * The parameters that give `role` to a song, or to nothing.
 * @param {string} role
 * @param {{track?: Track, name?: string}} song
 * @returns {Query}
 */
export function inRole(role, { track, name } = {}) {
  return { [role]: track?.id ?? "", [`${role}_file`]: name ?? "", shown: "" };
}

/**
 * Keeps a file for as long as the page is open, and returns the name that addresses know it by.
 * @param {File} file
 */
export function keepFile(file) {
  const isAnother = (/** @type {File | undefined} */ other) =>
    other && (other.size !== file.size || other.lastModified !== file.lastModified);
  let { name } = file;
  for (let copy = 2; isAnother(files.value.get(name)); ++copy) name = `${file.name} (${copy})`;
  files.value = new Map(files.value).set(name, file);
  return { name };
}

/**
 * @param {File} file
 * @returns {Promise<string>} In base 64.
 */
export function base64Of(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(`${reader.result}`.split(",")[1] ?? "");
    reader.onerror = () => reject(new CallError("INVALID_ARGUMENT", "the file cannot be read"));
    reader.readAsDataURL(file);
  });
}

/**
 * @param {Song} song
 * @returns {Promise<Seed>}
 */
export async function seedOf({ track, file }) {
  return file ? { audio: await base64Of(file) } : { track_id: track.id };
}
