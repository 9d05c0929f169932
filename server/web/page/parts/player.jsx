// The bar at the bottom that shows what is playing, and the buttons that start a song.

import { useState } from "preact/hooks";
import { Emblem, Waveform, hueOf } from "akin/page/parts/artwork.jsx";
import { Icon, IconButton } from "akin/page/parts/icons.jsx";
import { linkTo } from "akin/page/state/address.js";
import {
  audio, current, fault, isCurrent, isPaused, keyOf, play, position, queue, togglePlaying,
} from "akin/page/state/playback.js";
import { inRole } from "akin/page/state/songs.js";
import { clockTime, nameOf } from "akin/phrases.js";

/**
 * A song's emblem. It pauses and resumes that song if it is the current one, and starts it if not.
 * @param {{song: Song, start: () => void}} props
 */
export function PlayButton({ song, start }) {
  return (
    <button class="art" data-song={keyOf(song)} style={{ "--hue": hueOf(song) }}
      aria-label={`Play ${nameOf(song.track)}`} aria-pressed={isCurrent(song) && !isPaused.value}
      onClick={() => (isCurrent(song) && !audio.ended ? togglePlaying() : start())}>
      <Emblem song={song} /><Icon name="play" /><Icon name="pause" />
    </button>
  );
}

/**
 * Plays from a certain moment, whatever is playing.
 * @param {{cue: Cue, children: Children}} props
 */
export function PlayFrom({ cue, children }) {
  return <button class="cue" onClick={() => play([cue])}><Icon name="play" />{children}</button>;
}

/**
 * While it is being dragged, only the picture moves. The sound follows when it is let go.
 * @param {{song: Song}} props
 */
function Timeline({ song }) {
  const [dragged, setDragged] = useState(/** @type {number | undefined} */ (undefined));
  const length = song.track.duration_seconds || position.value.length || 0;
  const seconds = dragged ?? position.value.seconds;
  const letGo = (/** @type {number} */ chosen) => {
    audio.currentTime = chosen;
    position.value = { ...position.value, seconds: chosen };
    setDragged(undefined);
  };
  return (
    <>
      <div class="timeline">
        <Waveform song={song} to={seconds / (length || 1)} />
        <input type="range" min={0} max={length} step={1} value={seconds} aria-label="Position"
          aria-valuetext={clockTime(seconds)}
          onInput={({ currentTarget }) => setDragged(currentTarget.valueAsNumber)}
          onChange={({ currentTarget }) => letGo(currentTarget.valueAsNumber)} />
      </div>
      <span class="clock">{clockTime(seconds)} / {clockTime(length)}</span>
    </>
  );
}

export function PlayerBar() {
  if (!current.value) return null;
  const { song } = current.value;
  const { cues, place } = queue.value;
  return (
    <section class="now" aria-label="Player" style={{ "--hue": hueOf(song) }}>
      <div class="caption">
        <span class="art"><Emblem song={song} /></span>
        <div>
          <a href={linkTo("similar", inRole("seed", song))} dir="auto">{nameOf(song.track)}</a>
          <span class="faint" dir="auto">{song.track.artist}</span>
        </div>
      </div>
      <div class="transport">
        <IconButton name="previous" label="Previous" disabled={place === 0}
          onClick={() => play(cues, place - 1)} />
        <button class="round toggle" aria-label={isPaused.value ? "Play" : "Pause"}
          onClick={togglePlaying}>
          <Icon name={isPaused.value ? "play" : "pause"} />
        </button>
        <IconButton name="next" label="Next" disabled={place === cues.length - 1}
          onClick={() => play(cues, place + 1)} />
      </div>
      {fault.value ? <p class="fault" role="alert">{fault.value}</p> : <Timeline song={song} />}
    </section>
  );
}
