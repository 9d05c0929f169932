// A radio from one seed, or a path from one song to another, to play here or to download.

import { FilterForm } from "akin/page/parts/filter_form.jsx";
import { Icon } from "akin/page/parts/icons.jsx";
import { Choice, choiceIn } from "akin/page/parts/inputs.jsx";
import { Picker, useSong } from "akin/page/parts/picker.jsx";
import { Awaited } from "akin/page/parts/states.jsx";
import { TrackList } from "akin/page/parts/track_list.jsx";
import { useAnswer, useTitle } from "akin/page/state/answer.js";
import { call } from "akin/page/state/api.js";
import { narrowing } from "akin/page/state/filters.js";
import { play } from "akin/page/state/playback.js";
import { save } from "akin/page/state/saving.js";
import { namedSeedIn, seedAt } from "akin/page/state/seeds.js";
import { seedOf, songAt, songsOf } from "akin/page/state/songs.js";
import { counted, nameOf, sentence } from "akin/phrases.js";

/** @type {Record<string, [string, string][]>} By the parameter that they are for. */
const options = {
  length: [["5", "5"], ["10", "10"], ["", "20"], ["50", "50"], ["100", "100"]],
  per_artist: [["1", "1"], ["", "About 2"], ["5", "5"], ["0", "No limit"]],
  mixing: [["", "Any change"], ["key", "Compatible keys"], ["both", "Keys and tempo"]],
};

/** What a DJ can hide in a transition. */
const mixingStepPercent = 6;

/** @param {Query} parameters */
async function makePlaylist(parameters) {
  const [length, perArtist, mixing] =
    Object.entries(options).map(([name, choices]) => choiceIn(parameters, name, choices));
  const to = await songAt(parameters, "to");
  const { filter, variety } = narrowing(parameters);
  const playlist = await call("Search/MakePlaylist", {
    seeds: [(await seedAt(parameters)).seed],
    to: to && await seedOf(to),
    length: Number(length),
    filter,
    variety: perArtist ? { ...variety, max_per_artist: Number(perArtist) } : variety,
    compatible_keys: mixing !== "",
    max_tempo_step_percent: mixing === "both" ? mixingStepPercent : 0,
    write_m3u: true,
  });
  return { ...playlist, songs: await songsOf(playlist.tracks) };
}

/** @param {{parameters: Query, name: string}} props */
function Listing({ parameters, name }) {
  const answer = useAnswer(parameters, () => makePlaylist(parameters));
  const whole = (/** @type {Track} */ { start_seconds, duration_seconds }) =>
    ({ start_seconds, length_seconds: duration_seconds });
  return (
    <Awaited answer={answer} waiting="Choosing tracks…">
      {({ songs, m3u, notes }) => {
        const seconds = songs.reduce((sum, { track }) => sum + track.duration_seconds, 0);
        const playAll = () => play(songs.map((song) => ({ song, seconds: 0 })));
        return (
          <>
            {songs.length > 0 && (
              <div class="buttons summary">
                <button class="primary" onClick={playAll}>
                  <Icon name="play" />Play all
                </button>
                {m3u && (
                  <button id="download" onClick={() => save(`${name}.m3u8`, m3u)}>
                    <Icon name="download" />Download M3U
                  </button>
                )}
                <span class="faint">
                  {counted(songs.length, "track")}, {counted(Math.round(seconds / 60), "minute")}.
                  {!m3u && " Downloading needs a token."}
                </span>
              </div>
            )}
            {notes.map((note) => <p class="banner">{sentence(note)}</p>)}
            <TrackList entries={songs.map((song) => ({ song, passage: whole(song.track) }))} />
          </>
        );
      }}
    </Awaited>
  );
}

/** @param {ViewProps} props */
export function PlaylistView({ parameters }) {
  const [seed, to] = [useSong("seed"), useSong("to")];
  const named = namedSeedIn(parameters);
  const name = named?.name ??
    [seed.value, to.value].flatMap((song) => (song ? [nameOf(song.track)] : [])).join(" to ");
  useTitle(`Playlist${name && ": "}${name}`);
  return (
    <>
      <h1>{named ? <>A radio from <bdi>{name}</bdi></> : "Make a playlist"}</h1>
      {!named && (
        <>
          <p class="intro">
            One song starts a radio. Add a second, and the list travels there by small steps.
          </p>
          <div class="pickers">
            <Picker role="seed" label="Start with" song={seed} />
            <Picker role="to" label="End with, if you like" song={to} isOptional />
          </div>
        </>
      )}
      {(named || seed.value) && (
        <>
          <div class="toolbar">
            <div class="choices beside">
              <Choice name="length" label="Tracks" options={options.length} />
              <Choice name="per_artist" label="By one artist" options={options.per_artist} />
              <Choice name="mixing" label="Mixing" options={options.mixing} />
            </div>
            <FilterForm parameters={parameters} />
          </div>
          {!to.error && <Listing parameters={parameters} name={name} />}
        </>
      )}
    </>
  );
}
