// What stands above the answers about a seed: its card, and the tabs that lead to each answer.

import { hueOf } from "akin/page/parts/artwork.jsx";
import { FilterForm } from "akin/page/parts/filter_form.jsx";
import { Icon } from "akin/page/parts/icons.jsx";
import { useSong } from "akin/page/parts/picker.jsx";
import { PlayButton } from "akin/page/parts/player.jsx";
import { Failure, Notice } from "akin/page/parts/states.jsx";
import { Outline } from "akin/page/parts/track_list.jsx";
import { address, linkTo } from "akin/page/state/address.js";
import { useTitle } from "akin/page/state/answer.js";
import { CallError } from "akin/page/state/api.js";
import { filtersIn } from "akin/page/state/filters.js";
import { cueOf, play } from "akin/page/state/playback.js";
import { albumSeedOf, namedSeedIn, seedParametersIn } from "akin/page/state/seeds.js";
import { inRole } from "akin/page/state/songs.js";
import { clockTime, nameOf, tempoOf } from "akin/phrases.js";

/** @type {Record<string, string>} */
const tabLabels = { similar: "Sounds like", versions: "Versions", identify: "Recordings" };

/** Tags that tell a listener nothing about the music. */
const bookkeeping = /^(musicbrainz_.*|isrc|artists|album_artist|compilation|(disc|track)_number)$/;

/** @param {Query} parameters */
export function waitingFor({ seed_file }) {
  return seed_file ? "Listening to your file…" : "Searching…";
}

/** @param {Song} song */
function tagsOf({ track, file }) {
  if (file) return ["Your file", `${(file.size / 1e6).toFixed(1)} MB`];
  const attributes = Object.entries(track.attributes).sort()
    .filter(([name]) => !bookkeeping.test(name))
    .map(([name, value]) => `${name.replaceAll("_", " ")}: ${value}`);
  return [
    track.genre, track.year, tempoOf(track), track.key, clockTime(track.duration_seconds),
    track.damaged && "Damaged", ...attributes,
  ].filter(Boolean);
}

/** @param {{view: "map" | "playlist" | "compare", seed: Query, children: string}} props */
function Action({ view, seed, children }) {
  return <a class="button" href={linkTo(view, seed)}><Icon name={view} />{children}</a>;
}

/** @param {{song: Song}} props */
function SongCard({ song }) {
  const { track } = song;
  return (
    <header class="seed" style={{ "--hue": hueOf(song) }}>
      <PlayButton song={song} start={() => play([cueOf(song)])} />
      <div class="about">
        <h1><bdi>{nameOf(track)}</bdi></h1>
        <span class="credit">
          {track.artists?.map((name) =>
            <a href={linkTo("similar", { seed_artist: name })}><bdi>{name}</bdi></a>)}
          {track.album &&
            <a href={linkTo("similar", albumSeedOf(track))}><bdi>{track.album}</bdi></a>}
        </span>
        <ul class="tags">{tagsOf(song).map((tag) => <li>{tag}</li>)}</ul>
      </div>
      <Outline song={song} playFrom={(seconds) => play([{ song, seconds }])} />
      <div class="buttons">
        <Action view="playlist" seed={inRole("seed", song)}>Playlist</Action>
        <Action view="map" seed={inRole("seed", song)}>Map</Action>
        <Action view="compare" seed={inRole("a", song)}>Compare</Action>
      </div>
      {track.lyrics &&
        <details class="lyrics"><summary>Lyrics</summary><p dir="auto">{track.lyrics}</p></details>}
    </header>
  );
}

/** @param {{kind: string, name: string, seed: Query}} props */
function NamedCard({ kind, name, seed }) {
  return (
    <header class="named line">
      <h1><small>{kind === "text" ? "Words" : kind}</small><bdi>{name}</bdi></h1>
      <Action view="playlist" seed={seed}>Radio</Action>
    </header>
  );
}

/**
 * @param {{answer: Answer<unknown>, controls?: Children, children: Children}} props `answer` is the
 *   one that the children show. If it finds fault with the seed, there is nothing but that to show.
 */
export function SeedFrame({ answer, controls, children }) {
  const { view, parameters } = address.value;
  const song = useSong("seed");
  const named = namedSeedIn(parameters);
  useTitle([tabLabels[view], song.value ? nameOf(song.value.track) : named?.name]
    .filter(Boolean).join(": "));

  if (song.error) return <Failure error={song.error} retry={song.retry} />;
  if (answer.error instanceof CallError && /^(seeds|audio)/.test(answer.error.field)) {
    return <Failure error={answer.error} retry={answer.retry} />;
  }
  if (song.value === undefined) return <p class="loading" role="status">Loading…</p>;
  if (!song.value && !named) {
    return <Notice heading="No song is chosen">Find one by name, or drop in a file.</Notice>;
  }
  const seed = seedParametersIn(parameters);
  const tabs = Object.keys(tabLabels).slice(0, named ? 1 : song.value?.file ? 3 : 2);
  return (
    <>
      {song.value && <SongCard song={song.value} />}
      {named && <NamedCard {...named} seed={seed} />}
      <div class="toolbar">
        <nav class="tabs" aria-label="Kind of match">
          {tabs.map((tab) => (
            <a id={`tab-${tab}`} href={linkTo(tab, { ...seed, ...filtersIn(parameters) })}
              aria-current={tab === view}>{tabLabels[tab]}</a>
          ))}
        </nav>
        <FilterForm parameters={parameters} />
        {controls && <div class="choices">{controls}</div>}
      </div>
      {children}
    </>
  );
}
