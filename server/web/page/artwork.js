// Pictures of a track, drawn from its fingerprint.

import { html, svg } from "akin/dom.js";

/** @typedef {import("akin/page/songs.js").Song} Song */

/**
 * The pitch classes round the circle of fifths, where those of one key lie together.
 * @param {number[]} pitchClasses
 */
function petalsOf(pitchClasses) {
  const least = Math.min(...pitchClasses);
  return pitchClasses.map((_, fifths) => ({
    angle: (fifths * Math.PI) / 6,
    share: (pitchClasses[(fifths * 7) % 12] - least) / (1 - least || 1),
  }));
}

/**
 * From the direction in which the petals lean, so that related keys get related colours.
 * @param {Song} song
 */
export function hueOf({ preview }) {
  const petals = preview ? petalsOf(preview.pitch_classes) : [];
  const total = (/** @type {(angle: number) => number} */ along) =>
    petals.reduce((sum, { angle, share }) => sum + share ** 2 * along(angle), 0);
  const halfTurns = Math.atan2(total(Math.sin), total(Math.cos)) / Math.PI;
  // From green by way of blue to orange. The yellows that are left out turn muddy when dark.
  return Math.round(300 + 130 * halfTurns);
}

/**
 * A flower with a petal for each pitch class.
 * @param {Song} song
 */
export function emblem(song) {
  const petals = petalsOf(song.preview ? song.preview.pitch_classes : Array(12).fill(0));
  return svg("svg", { class: "emblem", viewBox: "-12 -12 24 24", "aria-hidden": "true" },
    ...petals.map(({ angle, share }) => svg("path", {
      d: "M0 0C-5 -5 -2.5 -9 0 -10.5C2.5 -9 5 -5 0 0",
      transform: `rotate(${(angle * 180) / Math.PI}) scale(${0.5 + share / 2})`,
      opacity: 0.2 + share / 3,
    })));
}

/**
 * Loudness over the length of the track. Shares of that length, in the style properties `--from`
 * and `--to`, say which part is lit.
 * @param {Song} song
 */
export function waveform({ track, preview }) {
  let d = Array.from({ length: 100 }, (_, step) => `M${step + 0.5} 8v4`).join("");
  if (preview) {
    const { analysed, loudness } = preview;
    const offset = analysed.start_seconds - track.start_seconds;
    d = loudness.map((level, step) => {
      const seconds = offset + ((step + 0.5) / loudness.length) * analysed.length_seconds;
      const reach = 0.4 + 9 * level;
      return `M${((100 * seconds) / track.duration_seconds).toFixed(2)} ${10 - reach}v${2 * reach}`;
    }).join("");
  }
  const layer = (/** @type {string} */ kind) => svg("svg",
    { class: kind, viewBox: "0 0 100 20", preserveAspectRatio: "none" }, svg("path", { d }));
  return html("div", { class: "waveform", "aria-hidden": "true" }, layer("unlit"), layer("lit"));
}
