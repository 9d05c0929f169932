// Which of the catalogue's recordings are heard in a snippet, a mix or a broadcast, and when.

import { hueOf } from "akin/page/parts/artwork.jsx";
import { Icon } from "akin/page/parts/icons.jsx";
import { FileChooser } from "akin/page/parts/inputs.jsx";
import { PlayStretch } from "akin/page/parts/match_list.jsx";
import { SeedFrame } from "akin/page/parts/seed_frame.jsx";
import { Awaited, Notice } from "akin/page/parts/states.jsx";
import { TrackList } from "akin/page/parts/track_list.jsx";
import { useAnswer, useTitle } from "akin/page/state/answer.js";
import { call } from "akin/page/state/api.js";
import { narrowing } from "akin/page/state/filters.js";
import { cueOf, play } from "akin/page/state/playback.js";
import { base64Of, songAt, withSongs } from "akin/page/state/songs.js";
import { clockTime, counted, differenceOf, nameOf, timeRange } from "akin/phrases.js";

/** @typedef {Play & {song: Catalogued}} Heard */

function Invitation() {
  useTitle("Identify");
  return (
    <>
      <h1>Name a recording</h1>
      <p class="intro">See which of the catalogue's tracks are heard in a file, and when.</p>
      <FileChooser kind="drop">
        <Icon name="upload" /><strong>Drop in a snippet, a mix or a broadcast</strong>
        <span>From five seconds long. The server does not keep it.</span>
      </FileChooser>
    </>
  );
}

/** @param {{file: Song, plays: Heard[], seconds: number}} props */
function Timeline({ file, plays, seconds }) {
  return (
    <figure class="plays">
      <div>
        {plays.map((heard) => (
          <button title={`${timeRange(heard)} ${nameOf(heard.track)}`}
            onClick={() => play([cueOf(file, heard)])} style={{
              "--hue": hueOf(heard.song),
              left: `${(100 * heard.start_seconds) / seconds}%`,
              width: `${(100 * heard.length_seconds) / seconds}%`,
            }}><bdi>{nameOf(heard.track)}</bdi></button>
        ))}
      </div>
      <figcaption><span>0:00</span><span>{clockTime(seconds)}</span></figcaption>
    </figure>
  );
}

/**
 * @param {Song} file
 * @param {Heard} heard
 */
function entryOf(file, heard) {
  const passage = {
    start_seconds: heard.track_start_seconds,
    length_seconds: heard.length_seconds * heard.tempo_ratio,
  };
  const semitones = Math.round(10 * heard.semitones) / 10;
  const isChanged = semitones !== 0 || Math.abs(heard.tempo_ratio - 1) >= 0.005;
  const note = (
    <span class="passage">
      <PlayStretch song={file} stretch={heard}>in your file</PlayStretch>
      <PlayStretch song={heard.song} stretch={passage}>in the track</PlayStretch>
      {isChanged && `played ${differenceOf({ semitones, tempo_ratio: heard.tempo_ratio })}`}
    </span>
  );
  return { song: heard.song, passage, note };
}

/** @param {{parameters: Query}} props */
function Plays({ parameters }) {
  const answer = useAnswer(parameters, async () => {
    const file = /** @type {Dropped} */ (await songAt(parameters, "seed"));
    const { filter } = narrowing(parameters);
    const found = await call("Search/Identify", { audio: await base64Of(file.file), filter });
    return { ...found, file, plays: await withSongs(found.plays) };
  });
  return (
    <SeedFrame answer={answer}>
      <Awaited answer={answer} waiting="Listening to your file…">
        {({ file, plays, duration_seconds, tracks_lacking_peaks }) => (
          <>
            {plays.length === 0 ? (
              <Notice heading="No recording was recognised">
                akin names only what it is sure of. For another performance, try Versions.
              </Notice>
            ) : (
              <>
                <Timeline file={file} plays={plays} seconds={duration_seconds} />
                <TrackList entries={plays.map((heard) => entryOf(file, heard))} />
              </>
            )}
            {Number(tracks_lacking_peaks) > 0 && (
              <p class="end faint">
                {counted(Number(tracks_lacking_peaks), "track")} cannot be named until the music is
                indexed again.
              </p>
            )}
          </>
        )}
      </Awaited>
    </SeedFrame>
  );
}

/** @param {ViewProps} props */
export function IdentifyView({ parameters }) {
  return parameters.seed_file ? <Plays parameters={parameters} /> : <Invitation />;
}
