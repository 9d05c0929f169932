// The view of an answer to Search/Compare. Its styles are in comparison.css.

import { html } from "akin/dom.js";
import {
  contourFigure, crossSimilarityFigure, overlayFigure, spectrogramFigure,
} from "akin/figures.js";
import {
  changeOf, clockTime, fileNameOf, formatOf, nameOf, placeOf, stretchesOf, timeRange,
} from "akin/phrases.js";
import { inTrackTimes } from "akin/track_times.js";

const sides = /** @type {const} */ (["a", "b"]);

/** @type {Record<string, string>} */
const facetMeanings = {
  melody: "The leading tune, in any key and tempo",
  harmony: "The succession of chords, in any key and tempo",
  beat_pattern: "Where the accents fall, at any speed",
  tempo: "The speed; half or double counts as the same",
  timbre: "The sound of the instruments, voices and recording",
  silence: "How often, and for how long, the music falls quiet",
};

/** @param {"a" | "b"} side */
function badge(side) {
  return html("span", { class: `badge ${side}` }, side.toUpperCase());
}

/**
 * @param {string} title
 * @param {string} lead
 * @param {import("akin/dom.js").Child[]} content
 */
function section(title, lead, ...content) {
  return html("section", {}, html("h2", {}, title), html("p", { class: "lead" }, lead), ...content);
}

/**
 * @param {CompareResponse} comparison
 * @param {"a" | "b"} side
 */
function songCard(comparison, side) {
  const track = comparison[side];
  const facts = {
    "Artist": track.artist,
    "Album": [track.album, track.year].filter(Boolean).join(", "),
    "File": track.title && fileNameOf(track),
    "Audio": [clockTime(track.duration_seconds), formatOf(track), track.damaged && "damaged"],
    "Estimated": [track.key, track.tempo_bpm && `${Math.round(track.tempo_bpm)} beats a minute`],
    "Compared": timeRange(side === "a" ? comparison.a_part : comparison.b_part),
    "Identifier": track.id,
  };
  const rows = Object.entries(facts).flatMap(([name, parts]) => {
    const value = [parts].flat().filter(Boolean).join(", ");
    return value ? [html("dt", {}, name), html("dd", {}, value)] : [];
  });
  return html("div", { class: "song" },
    html("h3", {}, badge(side), html("bdi", {}, nameOf(track))), html("dl", {}, ...rows));
}

/** @param {CompareResponse} comparison */
function verdict({ is_version, headline, explanation, passages }) {
  const [first] = passages;
  return html("section", { class: is_version ? "verdict version" : "verdict" },
    html("h2", {}, headline),
    html("p", {}, explanation),
    is_version && first && html("p", {}, `The match spans ${placeOf(first)}. ${changeOf(first)}.`),
    html("p", { class: "caveat" }, "Resemblance is not a legal finding. This report cannot tell " +
      "who wrote first, whether anything was copied, or whether what is shared is protected."));
}

/** @param {Facet} facet */
function facetRow(facet) {
  const heading = html("th", { scope: "row" }, facet.title,
    html("small", {}, facet.passage ? placeOf(facet.passage) : facetMeanings[facet.name]));
  if (facet.share_as_close === undefined) {
    return html("tr", {}, heading,
      html("td", { colspan: 3, class: "absent" }, `Not measured: ${facet.unavailable}.`));
  }
  const rarity = facet.rarity.toLowerCase();
  const width = (-100 * Math.log10(facet.share_as_close)) / 3;
  return html("tr", { class: rarity }, heading,
    html("td", { class: "rarity" }, rarity),
    html("td", {}, facet.odds),
    html("td", { class: "gauge" }, html("div", {}, html("div", { style: `width: ${width}%` }))));
}

/** @param {CompareResponse} comparison */
function facets(comparison) {
  const scale = ["all", "1 in 10", "1 in 100", "1 in 1000"].map((text) => html("span", {}, text));
  return section("In what ways they are alike",
    "Any two songs are somewhat alike. Each line says how often unrelated songs are at least as " +
    `close as these two, among ${comparison.reference.description}.`,
    html("table", {},
      html("thead", {}, html("tr", {},
        ...["Facet", "Resemblance", "Unrelated pairs as close"].map((text) =>
          html("th", { scope: "col" }, text)),
        html("td", { class: "gauge", "aria-hidden": "true" }, html("p", {}, ...scale)))),
      html("tbody", {},
        ...comparison.facets.filter(({ shared_words }) => !shared_words).map(facetRow))),
    html("p", { class: "note" }, "Melody and harmony belong to the composition. The other four " +
      "belong to the performance, and songs of one style are often close in them. Among these " +
      "lines, one may be uncommon by chance alone."));
}

/** @param {CompareResponse} comparison */
function lyrics(comparison) {
  const shared = comparison.facets.find(({ name }) => name === "lyrics")?.shared_words;
  if (!shared) return undefined;
  const phrases = shared.phrases.map(({ text, words }) =>
    html("li", {}, html("q", { dir: "auto" }, text), html("small", {}, `${words} words`)));
  return section("The lyrics",
    `Their vocabulary is ${Math.round(100 * shared.vocabulary)}% alike. Any two songs in one ` +
    "language share common words, and often a short phrase. The verdict does not rest on lyrics.",
    phrases.length > 0 ? html("ol", {}, ...phrases) :
      html("p", { class: "absent" }, "There is no shared phrase of three words or more to show."));
}

/**
 * @param {Audition} audition
 * @param {"a" | "b"} side
 */
function player({ played, a_clip, b_clip }, side) {
  const clip = side === "a" ? a_clip : b_clip;
  const range = timeRange(stretchesOf(played)[side]);
  const label = `${side.toUpperCase()}, ${range}`;
  return html("div", { class: "player" }, badge(side), html("span", {}, range), clip ?
    html("audio", { controls: "", src: `data:audio/mpeg;base64,${clip}`, "aria-label": label }) :
    html("span", { class: "absent" }, "The audio is not available."));
}

/** @param {CompareResponse} comparison */
function listening({ is_version, illustrations: { a, b, auditions } }) {
  const lead = is_version ? "Where the two are most alike. " :
    "Any two songs have a closest passage, so these are no evidence in themselves. ";
  const legend = "Under each pair of clips are the notes of both tunes, A wide and blue and B " +
    "narrow and orange, brought to the key and speed of A and into one octave.";
  return auditions.length > 0 && section("Listen", lead + (a && b ? legend : ""),
    ...auditions.map((audition, i) => html("figure", { class: "audition" },
      html("figcaption", {}, html("h3", {}, `${i + 1}. ${audition.title}`),
        `${placeOf(audition.passage)}. ${changeOf(audition.passage)}.`),
      html("div", { class: "pair" }, ...sides.map((side) => player(audition, side))),
      a && b && overlayFigure(a, b, audition.played))));
}

/** @param {CompareResponse} comparison */
function alignment(comparison) {
  const { length } = comparison.passages;
  return section("Where they line up",
    "Each point compares the harmony of a moment in A with a moment in B, and is darker the more " +
    "alike they are. Shared music shows as a long rising line, and a repeat as lines side " +
    `by side. ${length > 0 ? "The closest passage is traced in red" : "No passage stood out"}` +
    `${length > 1 ? ", and the longest alignment in yellow" : ""}.`,
    html("figure", {}, crossSimilarityFigure(comparison)));
}

/**
 * @param {CompareResponse} comparison
 * @param {(portrait: Portrait, side: "a" | "b") => HTMLElement} figureOf
 */
function forEachSong(comparison, figureOf) {
  return sides.map((side) => {
    const portrait = comparison.illustrations[side];
    return html("figure", {},
      html("figcaption", {}, badge(side), html("bdi", {}, nameOf(comparison[side]))),
      portrait ? figureOf(portrait, side) :
        html("p", { class: "absent" }, "The audio is not available."));
  });
}

/** @param {CompareResponse} comparison */
function contours(comparison) {
  const semitones = comparison.is_version ? comparison.passages[0]?.semitones ?? 0 : 0;
  return section("The melodies",
    "The most prominent pitch at each moment. It is estimated from the full mix, and follows the " +
    `accompaniment where the tune rests. ${semitones === 0 ? "" : "B is moved to the key of A."}`,
    ...forEachSong(comparison, (portrait, side) =>
      contourFigure(portrait, side, side === "b" ? semitones : 0)));
}

/** @param {CompareResponse} comparison */
function spectrograms(comparison) {
  return section("The recordings",
    "Mel spectrograms: low sounds are at the bottom, and louder is darker. The numbered bars are " +
    "the passages under “Listen”.",
    ...forEachSong(comparison, (portrait, side) =>
      spectrogramFigure(portrait, side, comparison.illustrations.auditions)));
}

/** @param {CompareResponse} comparison */
function method({ akin_version, tracks_allowed_for }) {
  return html("footer", {}, html("h2", {}, "How this was made"),
    html("p", {}, `Automatically, by akin ${akin_version}, from the sound. Names and lyrics are ` +
      "as they were given, not as they were heard. The verdict comes from aligning the bass, " +
      "chords and upper notes of the two recordings, and asks for more than chance would offer " +
      `among ${tracks_allowed_for} songs. The frequencies in the table describe the reference ` +
      "music, which may differ in style from these songs; they are not the probability that " +
      "these two are unrelated."));
}

/**
 * @param {CompareResponse} answer
 * @returns {HTMLElement}
 */
export function comparisonView(answer) {
  const comparison = inTrackTimes(answer);
  const pictures = comparison.illustrations ? [listening, alignment, contours, spectrograms] : [];
  return html("article", { class: "comparison" },
    html("h1", {}, "Comparison of two recordings"),
    html("div", { class: "pair" }, ...sides.map((side) => songCard(comparison, side))),
    ...[verdict, facets, lyrics, ...pictures, method].map((part) => part(comparison)));
}
