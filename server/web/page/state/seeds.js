// What a search starts from: a song, or in its place `seed_artist`, `seed_album` or `seed_text`.

import { holderOf, seedOf, songAt } from "akin/page/state/songs.js";

const namedSeedKinds = /** @type {const} */ (["artist", "album", "text"]);

/**
 * The artist, album or words that the address names, unless it names a song.
 * @param {Query} parameters
 */
export function namedSeedIn(parameters) {
  const kind = namedSeedKinds.find((name) => parameters[`seed_${name}`]);
  return kind && !holderOf(parameters, "seed") ? { kind, name: parameters[`seed_${kind}`] } :
    undefined;
}

/**
 * Those of the parameters that say what the seed is.
 * @param {Query} parameters
 */
export function seedParametersIn(parameters) {
  return Object.fromEntries(Object.entries(parameters).filter(([name]) => name.startsWith("seed")));
}

/**
 * @param {Query} parameters They have a seed.
 * @returns {Promise<{seed: Seed, song?: Song}>}
 */
export async function seedAt(parameters) {
  const named = namedSeedIn(parameters);
  const song = await songAt(parameters, "seed");
  return { song, seed: song ? await seedOf(song) : named ? { [named.kind]: named.name } : {} };
}

/**
 * The parameters that make an album the seed.
 * @param {string} artist
 * @param {string} album
 * @returns {Query}
 */
export function albumSeed(artist, album) {
  return { seed_album: artist ? `${artist} - ${album}` : album };
}

/** @param {Track} track */
export function albumSeedOf({ album, artists, attributes }) {
  return albumSeed(attributes.album_artist ?? (attributes.compilation ? "" : artists[0]), album);
}
