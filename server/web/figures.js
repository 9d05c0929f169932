// The pictures of a comparison.

import { stretchesOf } from "akin/phrases.js";
import { Plot, bytesOf, timeAxis } from "akin/plot.js";

// Both run from light to dark, so that they print.
const loudnessPalette = [
  [255, 255, 255], [226, 232, 238], [140, 163, 186], [44, 72, 110], [8, 14, 32],
];
const likenessPalette = [[255, 255, 255], [214, 219, 226], [110, 122, 140], [10, 14, 24]];

/**
 * Slaney's mel scale, which is linear up to 1 kHz.
 * @param {number} hz
 */
function mels(hz) {
  return hz < 1000 ? (hz * 15) / 1000 : 15 + (27 * Math.log(hz / 1000)) / Math.log(6.4);
}

/** @typedef {{from: number, to: number, pitch: number}} Note Its times are in seconds. */

/**
 * The notes of the melody that sound within `stretch`.
 * @param {Portrait} portrait
 * @param {Stretch} stretch
 */
function notesOf(portrait, stretch = portrait.stretch) {
  const pitches = bytesOf(portrait.melody);
  const step = portrait.stretch.length_seconds / pitches.length;
  /** @type {Note[]} */
  const notes = [];
  pitches.forEach((pitch, i) => {
    const from = portrait.stretch.start_seconds + i * step;
    if (i === 0 || pitch !== pitches[i - 1]) notes.push({ from, to: from, pitch });
    notes[notes.length - 1].to = from + step;
  });
  const end = stretch.start_seconds + stretch.length_seconds;
  // One step alone is too short to be a note of a tune.
  return notes.filter(({ from, to, pitch }) =>
    pitch > 0 && to - from > 1.5 * step && to > stretch.start_seconds && from < end);
}

/**
 * @param {Note[]} notes
 * @returns {[number, number][][]}
 */
function linesOf(notes) {
  return notes.map(({ from, to, pitch }) => [[from, pitch], [to, pitch]]);
}

/**
 * @param {Portrait} portrait
 * @param {"a" | "b"} side
 * @param {Audition[]} auditions
 */
export function spectrogramFigure(portrait, side, auditions) {
  /** @type {[number, string][]} */
  const ticks = [[mels(250), "250 Hz"], [mels(1000), "1 kHz"], [mels(4000), "4 kHz"]];
  const plot = new Plot(timeAxis(portrait.stretch), { from: 0, to: mels(10000), ticks },
    "spectrogram", `Mel spectrogram of ${side.toUpperCase()}`);
  plot.paint(portrait.spectrogram, loudnessPalette);
  auditions.forEach(({ passage }, i) => plot.mark(stretchesOf(passage)[side], `${i + 1}`, i));
  return plot.element;
}

/**
 * @param {Portrait} portrait
 * @param {"a" | "b"} side
 * @param {number} semitones By which to move it down.
 */
export function contourFigure(portrait, side, semitones) {
  /** @type {[number, string][]} */
  const ticks = [[48, "C3"], [60, "C4"], [72, "C5"], [84, "C6"]];
  const plot = new Plot(timeAxis(portrait.stretch), { from: 41, to: 95, ticks }, "contour",
    `Melodic contour of ${side.toUpperCase()}`);
  plot.rule();
  const notes = notesOf(portrait).map((note) => ({ ...note, pitch: note.pitch - semitones }));
  plot.draw(linesOf(notes), `notes ${side}`);
  return plot.element;
}

/**
 * Both melodies during a passage, in A's key and time, and folded into one octave.
 * @param {Portrait} a
 * @param {Portrait} b
 * @param {Passage} passage
 */
export function overlayFigure(a, b, passage) {
  const stretches = stretchesOf(passage);
  const inA = (/** @type {number} */ seconds) =>
    passage.seed_start_seconds + (seconds - passage.start_seconds) * passage.tempo_ratio;
  const aNotes = notesOf(a, stretches.a).map((note) => ({ ...note, pitch: note.pitch % 12 }));
  const bNotes = notesOf(b, stretches.b).map(({ from, to, pitch }) =>
    ({ from: inA(from), to: inA(to), pitch: (pitch - passage.semitones) % 12 }));

  /** @type {[number, string][]} */
  const ticks = [[0, "C"], [2, "D"], [4, "E"], [5, "F"], [7, "G"], [9, "A"], [11, "B"]];
  const plot = new Plot(timeAxis(stretches.a), { from: -0.8, to: 11.8, ticks }, "overlay",
    "Both melodies in this passage, one over the other");
  plot.rule();
  plot.draw(linesOf(aNotes), "notes a");
  plot.draw(linesOf(bNotes), "notes b");
  return plot.element;
}

/** @param {CompareResponse} comparison */
export function crossSimilarityFigure({ a_part, b_part, illustrations }) {
  const plot = new Plot(timeAxis(a_part, "Time in A"), timeAxis(b_part, "Time in B"), "matrix",
    "How alike each moment of A is to each moment of B, with the alignment");
  plot.paint(illustrations.cross_similarity, likenessPalette);
  illustrations.courses.forEach(({ a_seconds, b_seconds }, i) =>
    plot.draw([a_seconds.map((a, j) => [a, b_seconds[j]])], i === 0 ? "course first" : "course"));
  return plot.element;
}
