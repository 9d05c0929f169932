// Pictures of a track: its cover, and what is drawn from its fingerprint.

import { addressOf } from "akin/page/state/playback.js";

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
 * A flower with a petal for each pitch class, under the file's own picture if it has one.
 * @param {{song: Song}} props
 */
export function Emblem({ song }) {
  const petals = petalsOf(song.preview?.pitch_classes ?? Array(12).fill(0));
  const picture = song.preview?.ticket && addressOf(song, "picture");
  return (
    <>
      <svg class="emblem" viewBox="-12 -12 24 24" aria-hidden="true">
        {petals.map(({ angle, share }) => (
          <path d="M0 0C-5 -5 -2.5 -9 0 -10.5C2.5 -9 5 -5 0 0" opacity={0.2 + share / 3}
            transform={`rotate(${(angle * 180) / Math.PI}) scale(${0.5 + share / 2})`} />
        ))}
      </svg>
      {picture && <img key={picture} class="emblem cover" src={picture} alt="" loading="lazy"
        onLoad={({ currentTarget }) => currentTarget.classList.add("loaded")} />}
    </>
  );
}

/** @param {Song} song */
function barsOf({ track, preview }) {
  if (!preview) return Array.from({ length: 100 }, (_, step) => `M${step + 0.5} 8v4`).join("");
  const { analysed, loudness } = preview;
  const offset = analysed.start_seconds - track.start_seconds;
  return loudness.map((level, step) => {
    const seconds = offset + ((step + 0.5) / loudness.length) * analysed.length_seconds;
    const reach = 0.4 + 9 * level;
    return `M${((100 * seconds) / track.duration_seconds).toFixed(2)} ${10 - reach}v${2 * reach}`;
  }).join("");
}

/**
 * Loudness over the length of the track. Places in it are shares of that length.
 * @param {{song: Song, from?: number, to: number, onChoose?: (share: number) => void}} props
 *   The part from `from` to `to` is lit.
 */
export function Waveform({ song, from = 0, to, onChoose }) {
  const bars = barsOf(song);
  const choose = (/** @type {MouseEvent} */ { clientX, currentTarget }) => {
    const { left, width } = /** @type {Element} */ (currentTarget).getBoundingClientRect();
    onChoose?.((clientX - left) / width);
  };
  return (
    <div class="waveform" aria-hidden="true" onClick={choose}
      style={{ "--hue": hueOf(song), "--from": from, "--to": to }}>
      {["unlit", "lit"].map((kind) => (
        <svg class={kind} viewBox="0 0 100 20" preserveAspectRatio="none"><path d={bars} /></svg>
      ))}
    </div>
  );
}
