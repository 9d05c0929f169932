// One song, and under it what sounds like it or its versions.

import { html } from "akin/dom.js";
import { linkTo } from "akin/page/address.js";
import { call } from "akin/page/api.js";
import { hueOf } from "akin/page/artwork.js";
import { filterForm, filtersIn, narrowing } from "akin/page/filters.js";
import { icon } from "akin/page/icons.js";
import { judgementButtons } from "akin/page/judgement.js";
import { cueOf, playButton } from "akin/page/player.js";
import { inRole, seedOf, songAt, songsOf } from "akin/page/songs.js";
import { later, notice } from "akin/page/states.js";
import { creditOf, outline, tempoOf, trackList } from "akin/page/track_list.js";
import { clockTime, counted, differenceOf, nameOf, timeRange } from "akin/phrases.js";

/** @typedef {import("akin/page/songs.js").Song} Song */
/** @typedef {import("akin/page/address.js").Query} Query */

const similarCount = 25;
const versionCount = 10;

/** @param {Song} seed */
function seedCard(seed) {
  const { track, file } = seed;
  const cues = [cueOf(seed)];
  const tags = file ? ["Your file", `${(file.size / 1e6).toFixed(1)} MB`] : [
    track.genre, track.year, tempoOf(track), track.key, clockTime(track.duration_seconds),
    track.damaged && "Damaged",
    ...Object.entries(track.attributes).sort().map(([name, value]) => `${name}: ${value}`),
  ];
  /** @type {(view: "map" | "playlist" | "compare", role: string, label: string) => Node} */
  const action = (view, role, label) =>
    html("a", { class: "button", href: linkTo(view, inRole(role, seed)) }, icon(view), label);
  return html("header", { class: "seed", style: `--hue: ${hueOf(seed)}` },
    playButton(cues),
    html("div", { class: "about" },
      html("h1", {}, html("bdi", {}, nameOf(track))), creditOf(track),
      html("ul", { class: "tags" }, ...tags.filter(Boolean).map((tag) =>
        html("li", {}, `${tag}`)))),
    outline(cues, 0),
    html("div", { class: "buttons" }, action("playlist", "seed", "Playlist"),
      action("map", "seed", "Map"), action("compare", "a", "Compare")),
    track.lyrics && html("details", { class: "lyrics" },
      html("summary", {}, "Lyrics"), html("p", { dir: "auto" }, track.lyrics)));
}

/** @type {Partial<Record<Verdict, string>>} */
const verdicts = {
  SAME_MUSIC: "Same music",
  SHARED_PASSAGE: "Shared passage",
  POSSIBLY_RELATED: "Possibly related",
};

/** @param {Match} match */
function passageNote({ verdict, passages: [passage] }) {
  return html("span", { class: "passage" }, verdicts[verdict] && html("b", {}, verdicts[verdict]),
    passage && `${timeRange(passage)} matches from ${clockTime(passage.seed_start_seconds)}, ` +
      differenceOf(passage));
}

/**
 * @param {Song} seed
 * @param {Match} match
 */
function matchTools(seed, { track, score }) {
  const href = linkTo("compare", { ...inRole("a", seed), b: track.id });
  return html("div", { class: "tools" },
    html("span", { class: "score", title: "Score, from 0 to 1", style: `--score: ${score}` },
      score.toFixed(2)),
    ...(seed.file ? [] : judgementButtons(seed.track.id, track.id)),
    html("a", { class: "round", href, title: "Compare", "aria-label": "Compare" },
      icon("compare")));
}

/**
 * @param {Song} seed
 * @param {Match[]} matches
 */
async function matchList(seed, matches) {
  const songs = await songsOf(matches.map(({ track }) => track));
  return trackList(matches.map((match, i) => ({
    song: songs[i],
    passage: match.passages[0],
    note: passageNote(match),
    tools: matchTools(seed, match),
  })));
}

/** @typedef {(seed: Song, request: object) => Promise<import("akin/dom.js").Child[]>} Answer */

/** @type {Answer} */
async function similar(seed, request) {
  const { matches } = await call("Search/FindSimilar", { ...request, k: similarCount });
  return [matches.length > 0 ? await matchList(seed, matches) :
    notice("No other track fits", "Loosen the filters, or index more music.")];
}

/** @type {Answer} */
async function versions(seed, request) {
  const answer = await call("Search/FindVersions", { ...request, k: versionCount });
  const found = answer.matches.filter(({ is_version }) => is_version);
  const rest = answer.matches.filter(({ is_version }) => !is_version);
  return [
    found.length > 0 ? await matchList(seed, found) :
      notice(`No version among ${counted(answer.tracks_searched, "track")}`, "That is not " +
        "clearance: akin misses some covers, and many short borrowings."),
    answer.more_versions && notice("There are more versions", "Use a filter to see the others."),
    rest.length > 0 && html("h2", { class: "divider" }, "Below the threshold: these may be chance"),
    rest.length > 0 && await matchList(seed, rest),
  ];
}

/**
 * @param {Query} parameters
 * @param {"similar" | "versions"} view
 */
async function matchesView(parameters, view) {
  const seed = await songAt(parameters, "seed");
  if (!seed) return [notice("No song is chosen", "Find one by name, or drop in a file.")];
  const tabs = { similar: "Sounds like", versions: "Versions" };
  document.title = `${tabs[view]}: ${nameOf(seed.track)} · akin`;
  const kept = { ...inRole("seed", seed), ...filtersIn(parameters) };
  return [
    seedCard(seed),
    html("div", { class: "toolbar" },
      html("nav", { class: "tabs", "aria-label": "Kind of match" },
        ...Object.entries(tabs).map(([name, label]) => html("a",
          { id: `tab-${name}`, href: linkTo(name, kept), "aria-current": `${name === view}` },
          label))),
      filterForm(parameters)),
    later(seed.file ? "Listening to your file…" : "Searching…", async () =>
      ({ similar, versions })[view](seed,
        { seeds: [await seedOf(seed)], ...narrowing(parameters) })),
  ];
}

/** @type {import("akin/page/main.js").View} */
export function similarView(parameters) {
  return matchesView(parameters, "similar");
}

/** @type {import("akin/page/main.js").View} */
export function versionsView(parameters) {
  return matchesView(parameters, "versions");
}
