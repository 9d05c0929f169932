// Rows of tracks, each of which plays, and leads on to what sounds like it.

import { useEffect } from "preact/hooks";
import { Waveform } from "akin/page/parts/artwork.jsx";
import { PlayButton } from "akin/page/parts/player.jsx";
import { linkTo } from "akin/page/state/address.js";
import { cueOf, extendQueue, play } from "akin/page/state/playback.js";
import { inRole } from "akin/page/state/songs.js";
import { clockTime, nameOf, sentence, tempoOf } from "akin/phrases.js";

/**
 * @typedef {object} Entry
 * @property {Catalogued} song
 * @property {Stretch} [passage] What to light and play from, in place of the highlight.
 * @property {Children} [title] In place of the link that has the track's name.
 * @property {Children} [note] Goes under the name.
 * @property {Children} [tools] Go at the end of the row.
 */

/** @param {{track: Track}} props */
export function Credit({ track: { artist, album } }) {
  return (
    <span class="credit"><bdi>{artist}</bdi>{artist && album && " · "}<bdi>{album}</bdi></span>
  );
}

/** @param {{song: Song}} props */
function SongLink({ song }) {
  const href = linkTo("similar", inRole("seed", song));
  return <a href={href} title="What sounds like this"><bdi>{nameOf(song.track)}</bdi></a>;
}

/**
 * A song's emblem and name, in a line.
 * @param {{song: Song, children?: Children}} props
 */
export function SongLine({ song, children }) {
  return (
    <div class="line">
      <PlayButton song={song} start={() => play([cueOf(song)])} />
      <div class="name"><SongLink song={song} /><Credit track={song.track} /></div>
      {children}
    </div>
  );
}

/**
 * The waveform, with the part that will play lit. A click plays from that point.
 * @param {{song: Song, passage?: Stretch, playFrom: (seconds: number) => void}} props
 */
export function Outline({ song, passage, playFrom }) {
  const { track: { duration_seconds }, preview } = song;
  if (!preview) return null;
  if (preview.unavailable) return <p class="silent">{sentence(preview.unavailable)}</p>;
  const from = cueOf(song, passage).seconds / duration_seconds;
  const to = from + (passage ?? preview.highlight).length_seconds / duration_seconds;
  return (
    <Waveform song={song} from={from} to={to}
      onChoose={(share) => playFrom(share * duration_seconds)} />
  );
}

/**
 * @param {{entries: Entry[], startAt?: () => number | undefined}} props `startAt` may give the
 *   seconds at which an emblem starts its song, in place of its passage.
 */
export function TrackList({ entries, startAt }) {
  const cues = entries.map(({ song, passage }) => cueOf(song, passage));
  useEffect(() => extendQueue(cues), [cues.length]);
  const playFrom = (/** @type {number} */ place, seconds = cues[place].seconds) =>
    play(cues.with(place, { song: cues[place].song, seconds }), place);
  return (
    <ol class="tracks">
      {entries.map(({ song, passage, title, note, tools }, place) => (
        <li>
          <PlayButton song={song} start={() => playFrom(place, startAt?.())} />
          <div class="name">
            {title ?? <><SongLink song={song} /><Credit track={song.track} /></>}
            {note}
          </div>
          <Outline song={song} passage={passage} playFrom={(seconds) => playFrom(place, seconds)} />
          <div class="facts">
            <span><bdi>{song.track.genre}</bdi></span>
            <span>{[tempoOf(song.track), song.track.key].filter(Boolean).join(" · ")}</span>
          </div>
          <span class="length">{clockTime(song.track.duration_seconds)}</span>
          {tools}
        </li>
      ))}
    </ol>
  );
}
