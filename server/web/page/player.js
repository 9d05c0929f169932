// The bar that plays. It outlives the views, so the music goes on while one looks around.

import { html } from "akin/dom.js";
import { linkTo } from "akin/page/address.js";
import { emblem, hueOf, waveform } from "akin/page/artwork.js";
import { icon, iconButton } from "akin/page/icons.js";
import { inRole, songsOf } from "akin/page/songs.js";
import { reasonOf } from "akin/page/states.js";
import { clockTime, nameOf, sentence } from "akin/phrases.js";

/** @typedef {import("akin/page/songs.js").Song} Song */
/** @typedef {{song: Song, seconds: number}} Cue The seconds count from the start of the track. */

/** Browsers play these, though not in every container. The server converts the rest. */
const browserCodecs = ["aac", "flac", "mp3", "opus", "pcm_s16le", "vorbis"];

const audio = html("audio");
const caption = html("div", { class: "caption" });
const picture = html("div");
const clock = html("span", { class: "clock" });
const fault = html("p", { class: "fault", role: "alert" });
const slider = html("input", { type: "range", min: 0, step: 1, "aria-label": "Position" });
const previous = iconButton("previous", "Previous", () => start(place - 1));
const next = iconButton("next", "Next", () => start(place + 1));
const toggle = html("button", { class: "round toggle", onclick: togglePlaying },
  icon("play"), icon("pause"));

export const playerBar = html("section", { class: "now", hidden: true, "aria-label": "Player" },
  caption, html("div", { class: "transport" }, previous, toggle, next),
  html("div", { class: "timeline" }, picture, slider, fault), clock, audio);

/** @type {Cue[]} */
let queue = [];
let place = 0;
let hasRetried = false;

/** @param {Song} song */
function keyOf({ track, file }) {
  return file ? `file ${file.name} ${file.size}` : `track ${track.id}`;
}

/**
 * @param {Song} song
 * @param {number} seconds
 */
function load({ track, preview, file }, seconds) {
  URL.revokeObjectURL(audio.src);
  const asWav = hasRetried || !browserCodecs.includes(track.codec);
  const query = preview && `ticket=${preview.ticket}${asWav ? "&format=wav" : ""}`;
  audio.src = file ? URL.createObjectURL(file) :
    `v1/audio/${encodeURIComponent(track.id)}?${query}`;
  audio.currentTime = seconds;
  resume();
}

function resume() {
  audio.play().catch(() => {});  // A file that fails also raises "error", which is handled.
}

/** @param {string} reason */
function fail(reason) {
  audio.removeAttribute("src");
  audio.load();
  fault.textContent = reason;
  showState();
}

/** Tries once more, as WAV and with a new ticket. */
async function recover() {
  const cue = queue[place];
  if (cue.song.file) return fail("This browser cannot play this file.");
  if (hasRetried) return fail("The server could not play this track. Check its file.");
  hasRetried = true;
  const seconds = audio.currentTime || cue.seconds;
  try {
    const [song] = await songsOf([cue.song.track]);
    if (cue !== queue[place]) return;
    if (song.preview.unavailable) return fail(sentence(song.preview.unavailable));
    load(song, seconds);
  } catch (error) {
    if (cue === queue[place]) fail(reasonOf(error));
  }
}

/** @param {number} index */
function start(index) {
  place = index;
  const { song, seconds } = queue[place];
  const { track, preview } = song;
  playerBar.hidden = false;
  playerBar.style.setProperty("--hue", `${hueOf(song)}`);
  caption.replaceChildren(html("span", { class: "art" }, emblem(song)), html("div", {},
    html("a", { href: linkTo("similar", inRole("seed", song)), dir: "auto" }, nameOf(track)),
    html("span", { class: "faint", dir: "auto" }, track.artist)));
  picture.replaceChildren(waveform(song));
  previous.disabled = place === 0;
  next.disabled = place === queue.length - 1;
  fault.textContent = "";
  if (preview && preview.unavailable) return fail(sentence(preview.unavailable));
  hasRetried = false;
  load(song, seconds);
  showState();
}

function togglePlaying() {
  if (fault.textContent) return start(place);
  return audio.paused ? resume() : audio.pause();
}

/** @param {Song} song */
function isPlaying(song) {
  return !audio.paused && keyOf(queue[place].song) === keyOf(song);
}

/** Brings the play buttons that are on the page up to date. */
export function showWhatPlays() {
  const key = audio.paused ? "" : keyOf(queue[place].song);
  document.querySelectorAll("[data-song]").forEach((button) =>
    button.setAttribute("aria-pressed", `${button.getAttribute("data-song") === key}`));
}

function showState() {
  playerBar.classList.toggle("playing", !audio.paused);
  toggle.setAttribute("aria-label", audio.paused ? "Play" : "Pause");
  showWhatPlays();
  showTime();
}

function showTime() {
  const length = queue[place].song.track.duration_seconds || audio.duration;
  const seconds = audio.currentTime;
  if (!Number.isFinite(length)) return clock.replaceChildren();
  Object.assign(slider, { max: length, value: seconds });
  slider.setAttribute("aria-valuetext", clockTime(seconds));
  picture.style.setProperty("--to", `${seconds / length}`);
  clock.textContent = `${clockTime(seconds)} / ${clockTime(length)}`;
}

/** Goes on to the next track that has audio. */
function playOn() {
  const index = queue.findIndex(({ song: { preview } }, i) =>
    i > place && !(preview && preview.unavailable));
  if (index >= 0) start(index);
}

/**
 * Plays one of `cues`, and then those after it.
 * @param {Cue[]} cues
 * @param {number} index
 */
export function play(cues, index = 0) {
  queue = cues;
  start(index);
}

/**
 * Where a song is best entered: at `passage` if there is one, or else at its highlight.
 * @param {Song} song
 * @param {Stretch} [passage]
 * @returns {Cue}
 */
export function cueOf(song, passage) {
  const part = passage || (song.preview && song.preview.highlight);
  return { song, seconds: part ? Math.max(0, part.start_seconds - song.track.start_seconds) : 0 };
}

/**
 * A song's emblem, which plays and pauses it.
 * @param {Cue[]} cues
 * @param {number} index
 */
export function playButton(cues, index = 0) {
  const { song } = cues[index];
  const onclick = () =>
    (isPlaying(song) || queue[place] === cues[index] ? togglePlaying() : play(cues, index));
  return html("button", {
    class: "art", "data-song": keyOf(song), "aria-label": `Play ${nameOf(song.track)}`,
    "aria-pressed": `${isPlaying(song)}`, style: `--hue: ${hueOf(song)}`, onclick,
  }, emblem(song), icon("play"), icon("pause"));
}

audio.addEventListener("play", showState);
audio.addEventListener("pause", showState);
audio.addEventListener("timeupdate", showTime);
audio.addEventListener("ended", playOn);
audio.addEventListener("error", recover);
slider.addEventListener("input", () => (audio.currentTime = slider.valueAsNumber));
