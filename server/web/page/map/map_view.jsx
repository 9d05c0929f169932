// The catalogue on its first two principal components, with a seed's neighbours marked.

import { useMemo } from "preact/hooks";
import { Legend, coloursFor } from "akin/page/map/legend.jsx";
import { StylesPanel, VariancePanel } from "akin/page/map/panels.jsx";
import { Scatter } from "akin/page/map/scatter.jsx";
import { Awaited } from "akin/page/parts/states.jsx";
import { SongLine, TrackList } from "akin/page/parts/track_list.jsx";
import { address, amend } from "akin/page/state/address.js";
import { useAnswer, useTitle } from "akin/page/state/answer.js";
import { call } from "akin/page/state/api.js";
import { reasonOf } from "akin/page/state/errors.js";
import { cueOf, play } from "akin/page/state/playback.js";
import { holderOf, inRole, seedOf, songAt, songWithId, withSongs } from "akin/page/state/songs.js";
import { toast } from "akin/page/state/toast.js";
import { counted } from "akin/phrases.js";

const neighbourCount = 8;

/** @param {Query} parameters */
async function findNeighbours(parameters) {
  const song = await songAt(parameters, "seed");
  if (!song) return null;
  const seed = await seedOf(song);
  const found = await call("Search/FindSimilar", { seeds: [seed], k: neighbourCount });
  const seeds = [seed, ...found.matches.map(({ track }) => ({ track_id: track.id }))];
  const [map, matches] =
    await Promise.all([call("Search/GetMap", { seeds, sample_size: 1 }), withSongs(found.matches)]);
  return { song, matches, places: map.seeds };
}

/** @param {Dot} dot */
async function choose({ id }) {
  amend({ ...inRole("seed"), seed: id }, { inPlace: true });
  try {
    const song = await songWithId(id);
    if (address.value.parameters.seed === id) play([cueOf(song)]);
  } catch (error) {
    toast(reasonOf(error));
  }
}

/** @param {{map: Calls["Search/GetMap"]["answer"], parameters: Query}} props */
function Atlas({ map, parameters }) {
  const { genres, dots, dotOf } = useMemo(() => coloursFor(map.sample), [map]);
  const neighbours = useAnswer(holderOf(parameters, "seed"), () => findNeighbours(parameters));
  const marked = useMemo(() => neighbours.value?.places.map(dotOf) ?? [], [neighbours.value]);
  const extent = dots.length < map.tracks ?
    `${counted(dots.length, "different recording")} out of ${counted(map.tracks, "track")}` :
    counted(dots.length, "track");
  return (
    <>
      <p class="intro">{extent}, placed by sound alone and coloured by genre.</p>
      <div class="map">
        <Scatter dots={dots} marked={marked} onChoose={choose}
          onlyColour={genres.find(({ name }) => name === parameters.only)?.colour}
          legend={<Legend genres={genres} only={parameters.only} />} />
        <section class="card neighbours">
          {neighbours.value && <SongLine song={neighbours.value.song} />}
          <h2>Neighbours</h2>
          <Awaited answer={neighbours} waiting="Searching…">
            {(found) => found ?
              <TrackList entries={found.matches.map(({ song, passages }) =>
                ({ song, passage: passages[0] }))} /> :
              <p class="faint">Choose a dot to hear it, and to see what sounds like it.</p>}
          </Awaited>
        </section>
        <VariancePanel shares={map.explained_variance} />
        <StylesPanel parameters={parameters} />
      </div>
    </>
  );
}

/** @param {ViewProps} props */
export function MapView({ parameters }) {
  useTitle("Map");
  const answer = useAnswer("map", () => call("Search/GetMap"));
  return (
    <>
      <h1>The map</h1>
      <Awaited answer={answer} waiting="Laying out the tracks…">
        {(map) => <Atlas map={map} parameters={parameters} />}
      </Awaited>
    </>
  );
}
