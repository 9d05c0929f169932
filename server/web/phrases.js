// Values as people read them.

/**
 * As in "3:07" and "1:02:45".
 * @param {number} seconds
 */
export function clockTime(seconds) {
  const time = new Date(Math.round(seconds) * 1000).toISOString().slice(11, 19);
  return time.replace(/^0(0:0?)?/, "");
}

/** @param {Stretch} stretch */
export function timeRange({ start_seconds, length_seconds }) {
  return `${clockTime(start_seconds)}–${clockTime(start_seconds + length_seconds)}`;
}

/** @param {Track} track */
export function fileNameOf(track) {
  return track.path.slice(track.path.lastIndexOf("/") + 1);
}

/** @param {Track} track */
export function nameOf(track) {
  return track.title || fileNameOf(track) || track.id;
}

/**
 * Where a passage is in the seed, A, and in the match, B.
 * @param {Passage} passage
 * @returns {{a: Stretch, b: Stretch}}
 */
export function stretchesOf({ seed_start_seconds, start_seconds, length_seconds, tempo_ratio }) {
  return {
    a: { start_seconds: seed_start_seconds, length_seconds: length_seconds * tempo_ratio },
    b: { start_seconds, length_seconds },
  };
}

/**
 * As in "0:12–0:40 in A, 1:03–1:29 in B".
 * @param {Passage} passage
 */
export function placeOf(passage) {
  const { a, b } = stretchesOf(passage);
  return `${timeRange(a)} in A, ${timeRange(b)} in B`;
}

/**
 * As in "3 semitones higher and 8% faster".
 * @param {{semitones: number, tempo_ratio: number}} passage
 */
export function differenceOf({ semitones, tempo_ratio }) {
  const steps = `${Math.abs(semitones)} semitone${Math.abs(semitones) === 1 ? "" : "s"}`;
  const direction = semitones > 0 ? "higher" : "lower";
  const key = semitones === 0 ? "in the same key" : `${steps} ${direction}`;
  const percent = Math.round(100 * (tempo_ratio - 1));
  const speed = `${Math.abs(percent)}% ${percent > 0 ? "faster" : "slower"}`;
  return `${key} and ${percent === 0 ? "at the same speed" : speed}`;
}

/** @param {Passage} passage */
export function changeOf(passage) {
  return `B is ${differenceOf(passage)}`;
}

/**
 * As in "1 track" and "1,200 tracks".
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * One of the server's messages, with a capital and a full stop.
 * @param {string} message
 */
export function sentence(message) {
  return `${message.charAt(0).toUpperCase()}${message.slice(1)}.`;
}

/** @param {Track} track */
export function tempoOf({ tempo_bpm }) {
  return tempo_bpm > 0 ? `${Math.round(tempo_bpm)} BPM` : "";
}

/**
 * As in "flac, 912 kbit/s".
 * @param {Track} track
 */
export function formatOf({ codec, bit_rate }) {
  return `${codec}, ${Math.round(bit_rate / 1000)} kbit/s`;
}
