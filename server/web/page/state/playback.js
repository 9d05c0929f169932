// What is playing. The queue says which song, and the audio element alone says where in it, and
// whether it is paused. They outlive the views, so the music goes on while one looks around.

import { computed, effect, signal } from "@preact/signals";
import { reasonOf } from "akin/page/state/errors.js";
import { songsOf } from "akin/page/state/songs.js";
import { token } from "akin/page/state/token.js";
import { sentence } from "akin/phrases.js";
import { secondsInto } from "akin/track_times.js";

/** Browsers play these, though not in every container. The server converts the rest. */
const browserCodecs = ["aac", "flac", "mp3", "opus", "pcm_s16le", "vorbis"];

export const audio = new Audio();

/** @type {Signal<{cues: Cue[], place: number}>} */
export const queue = signal({ cues: [], place: 0 });
export const current = computed(() => queue.value.cues.at(queue.value.place));

/** Why the current song cannot be played, if it cannot. */
export const fault = signal("");

// These two follow the audio element.
export const isPaused = signal(true);
export const position = signal({ seconds: 0, length: NaN });

let hasRetried = false;
/** It was not the person who chose this song, so if it fails, the next will do. */
let isPlayingOn = false;

/** @param {Song} song */
export function keyOf({ track, name }) {
  return name ? `file ${name}` : `track ${track.id}`;
}

/** @param {Song} song */
export function isCurrent(song) {
  return current.value !== undefined && keyOf(current.value.song) === keyOf(song);
}

/**
 * @param {Catalogued} song
 * @param {string} format Empty for the file as it is.
 */
export function addressOf({ track, preview }, format) {
  const query = new URLSearchParams({ ticket: preview.ticket, format });
  return `v1/audio/${encodeURIComponent(track.id)}?${query}`;
}

/**
 * Where a song is best entered: at `passage` if there is one, or else at its highlight.
 * @param {Song} song
 * @param {Stretch} [passage] In the times of the song's file.
 * @returns {Cue}
 */
export function cueOf(song, passage) {
  const part = passage ?? song.preview?.highlight;
  return { song, seconds: part ? secondsInto(song.track, part.start_seconds) : 0 };
}

function resume() {
  audio.play().catch(() => {});  // A file that fails also raises "error", which is handled.
}

/**
 * @param {Song} song
 * @param {number} seconds
 */
function load(song, seconds) {
  if (song.preview?.unavailable) return fail(sentence(song.preview.unavailable));
  URL.revokeObjectURL(audio.src);
  const asWav = hasRetried || !browserCodecs.includes(song.track.codec);
  audio.src = song.file ? URL.createObjectURL(song.file) : addressOf(song, asWav ? "wav" : "");
  audio.currentTime = seconds;
  resume();
}

/** @param {string} reason */
function fail(reason) {
  audio.removeAttribute("src");
  audio.load();
  fault.value = reason;
  if (isPlayingOn) playOn();
}

/**
 * Asks the server about the current song again, for a new ticket or its new state.
 * @param {number} seconds
 */
async function reload(seconds) {
  const cue = current.value;
  if (!cue) return;
  try {
    const song = cue.song.file ? cue.song : (await songsOf([cue.song.track]))[0];
    if (cue !== current.value) return;
    fault.value = "";
    load(song, seconds);
  } catch (error) {
    if (cue === current.value) fail(reasonOf(error));
  }
}

function recover() {
  if (current.value?.song.file) return fail("This browser cannot play this file.");
  if (hasRetried) return fail("The server could not play this track. Check its file.");
  hasRetried = true;
  reload(audio.currentTime || (current.value?.seconds ?? 0));
}

function playOn() {
  const { cues, place } = queue.value;
  if (place + 1 < cues.length) play(cues, place + 1, { onItsOwn: true });
}

/**
 * Plays one of `cues`, and then those after it.
 * @param {Cue[]} cues
 * @param {number} place
 */
export function play(cues, place = 0, { onItsOwn = false } = {}) {
  queue.value = { cues, place };
  fault.value = "";
  hasRetried = false;
  isPlayingOn = onItsOwn;
  const { song, seconds } = cues[place];
  // The queue may be older than the token, so an earlier refusal may no longer hold.
  if (song.preview?.unavailable) reload(seconds);
  else load(song, seconds);
}

/**
 * If the queue is the start of `cues`, as when its list has grown, it goes on with the rest.
 * @param {Cue[]} cues
 */
export function extendQueue(cues) {
  const { cues: queued, place } = queue.peek();
  const hasGrown = queued.length > 1 && queued.length < cues.length &&
    queued.every(({ song }, i) => keyOf(song) === keyOf(cues[i].song));
  if (hasGrown) queue.value = { cues: [...queued, ...cues.slice(queued.length)], place };
}

export function togglePlaying() {
  isPlayingOn = false;
  if (fault.value) reload(current.value?.seconds ?? 0);
  else if (audio.paused) resume();
  else audio.pause();
}

for (const event of ["play", "pause", "emptied", "timeupdate", "durationchange", "seeking"]) {
  audio.addEventListener(event, () => {
    isPaused.value = audio.paused;
    position.value = { seconds: audio.currentTime, length: audio.duration };
  });
}
audio.addEventListener("ended", playOn);
audio.addEventListener("error", recover);

// A song that was refused may be allowed with a new token.
effect(() => {
  if (token.value && fault.peek()) queueMicrotask(togglePlaying);
});
