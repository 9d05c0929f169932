// A radio from one song, or a path from one to another, to play here or to download.

import { html } from "akin/dom.js";
import { amend } from "akin/page/address.js";
import { call } from "akin/page/api.js";
import { filterForm, narrowing } from "akin/page/filters.js";
import { icon } from "akin/page/icons.js";
import { picker } from "akin/page/picker.js";
import { play } from "akin/page/player.js";
import { seedOf, songAt, songsOf } from "akin/page/songs.js";
import { later, notice } from "akin/page/states.js";
import { trackList } from "akin/page/track_list.js";
import { counted, nameOf } from "akin/phrases.js";

/** @typedef {import("akin/page/songs.js").Song} Song */

const lengths = ["5", "10", "20", "50", "100"];
const defaultLength = "20";

/** @param {string} chosen */
function lengthChooser(chosen) {
  /** @type {HTMLSelectElement} */
  const select = html("select", { id: "length", onchange: () => amend({ length: select.value }) },
    ...lengths.map((length) => html("option", { selected: length === chosen }, length)));
  return html("label", { class: "inline" }, "Tracks", select);
}

/**
 * @param {MakePlaylistResponse} playlist
 * @param {string} name
 * @param {number} wanted How many tracks were asked for.
 */
async function listing({ tracks, m3u }, name, wanted) {
  if (tracks.length === 0) {
    return [notice("No track fits", "Loosen the filters, or index more music. A playlist " +
      "leaves out tracks whose files are missing.")];
  }
  const songs = await songsOf(tracks);
  const minutes = tracks.reduce((sum, track) => sum + track.duration_seconds, 0) / 60;
  const playAll = () => play(songs.map((song) => ({ song, seconds: 0 })));
  const href = `data:audio/x-mpegurl;base64,${m3u}`;
  return [
    html("div", { class: "buttons summary" },
      html("button", { class: "primary", onclick: playAll }, icon("play"), "Play all"),
      m3u && html("a", { class: "button", href, download: `${name}.m3u8` },
        icon("download"), "Download M3U"),
      html("span", { class: "faint" },
        `${counted(tracks.length, "track")}, ${counted(Math.round(minutes), "minute")}.`,
        tracks.length < wanted && " No more fit the filters and the limit for each artist.",
        !m3u && " Downloading needs a token.")),
    trackList(songs.map((song) => ({ song, passage: {
      start_seconds: song.track.start_seconds, length_seconds: song.track.duration_seconds,
    } }))),
  ];
}

/** @type {import("akin/page/main.js").View} */
export async function playlistView(parameters) {
  const [seed, to] = await Promise.all([songAt(parameters, "seed"), songAt(parameters, "to")]);
  const length = lengths.includes(parameters.length) ? parameters.length : defaultLength;
  const name = [seed, to].flatMap((song) => (song ? [nameOf(song.track)] : [])).join(" to ");
  document.title = `Playlist${name && ": "}${name} · akin`;
  return [
    html("h1", {}, "Make a playlist"),
    html("p", { class: "intro" }, "One song starts a radio. Add a second, and the list travels " +
      "there by small steps."),
    html("div", { class: "pickers" },
      picker("seed", "Start with", seed), picker("to", "End with, if you like", to, true)),
    seed && html("div", { class: "toolbar" }, lengthChooser(length), filterForm(parameters)),
    seed && later("Choosing tracks…", async () => listing(await call("Search/MakePlaylist", {
      seeds: [await seedOf(seed)], to: to && await seedOf(to), length, write_m3u: true,
      ...narrowing(parameters),
    }), name, Number(length))),
  ];
}
