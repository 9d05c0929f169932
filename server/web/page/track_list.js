// Rows of tracks, each of which plays, and leads on to what sounds like it.

import { html } from "akin/dom.js";
import { linkTo } from "akin/page/address.js";
import { hueOf, waveform } from "akin/page/artwork.js";
import { cueOf, play, playButton } from "akin/page/player.js";
import { inRole } from "akin/page/songs.js";
import { clockTime, nameOf, sentence } from "akin/phrases.js";

/**
 * @typedef {object} Entry
 * @property {import("akin/page/songs.js").Catalogued} song
 * @property {Stretch} [passage] What to light and play from, in place of the highlight.
 * @property {import("akin/dom.js").Child} [note] Goes under the name.
 * @property {import("akin/dom.js").Child} [tools] Go at the end of the row.
 */

/** @param {Track} track */
export function creditOf({ artist, album }) {
  return html("span", { class: "credit" }, artist && html("bdi", {}, artist),
    artist && album && " · ", album && html("bdi", {}, album));
}

/** @param {Track} track */
export function tempoOf({ tempo_bpm }) {
  return tempo_bpm > 0 ? `${Math.round(tempo_bpm)} BPM` : "";
}

/**
 * The waveform, with the part that will play lit. A click plays from that point.
 * @param {import("akin/page/player.js").Cue[]} cues
 * @param {number} index
 * @param {Stretch} [passage]
 */
export function outline(cues, index, passage) {
  const { song, seconds } = cues[index];
  const { track, preview } = song;
  if (!preview) return undefined;
  if (preview.unavailable) return html("p", { class: "silent" }, sentence(preview.unavailable));
  const end = seconds + (passage || preview.highlight).length_seconds;
  const element = waveform(song);
  element.style.cssText = `--hue: ${hueOf(song)}; ` +
    `--from: ${seconds / track.duration_seconds}; --to: ${end / track.duration_seconds}`;
  element.addEventListener("click", ({ clientX }) => {
    const { left, width } = element.getBoundingClientRect();
    const chosen = { song, seconds: ((clientX - left) / width) * track.duration_seconds };
    play(cues.map((cue, i) => (i === index ? chosen : cue)), index);
  });
  return element;
}

/** @param {Entry[]} entries */
export function trackList(entries) {
  const cues = entries.map(({ song, passage }) => cueOf(song, passage));
  return html("ol", { class: "tracks" }, ...entries.map(({ song, passage, note, tools }, i) => {
    const { track } = song;
    const href = linkTo("similar", inRole("seed", song));
    return html("li", {},
      playButton(cues, i),
      html("div", { class: "name" },
        html("a", { href, title: "What sounds like this" }, html("bdi", {}, nameOf(track))),
        creditOf(track), note),
      outline(cues, i, passage),
      html("div", { class: "facts" },
        html("span", {}, html("bdi", {}, track.genre)),
        html("span", {}, [tempoOf(track), track.key].filter(Boolean).join(" · "))),
      html("span", { class: "length" }, clockTime(track.duration_seconds)),
      tools);
  }));
}
