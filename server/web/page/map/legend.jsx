// Which colour stands for which genre on the map.

import { amend } from "akin/page/state/address.js";

/** map.css has this many, as `--genre-0` and so on. More could not be told apart. */
const colourCount = 9;
const restColour = "--genre-rest";

/**
 * A track with several genres takes the colour of the first.
 * @param {MapPoint} point
 */
function genreOf({ genre }) {
  return genre.split(/[;,|]/)[0].trim();
}

/**
 * The commonest genres get the colours.
 * @param {MapPoint[]} sample
 */
export function coloursFor(sample) {
  const byGenre = Map.groupBy(sample.map(genreOf).filter(Boolean), (name) => name.toLowerCase());
  const genres = [...byGenre.values()].sort((a, b) => b.length - a.length).slice(0, colourCount)
    .map(([name], i) => ({ name, colour: `--genre-${i}` }));
  const colours = new Map(genres.map(({ name, colour }) => [name.toLowerCase(), colour]));
  const rest = colours.size > 0 ? restColour : "--genre-0";

  /** @type {(point: MapPoint) => Dot} */
  const dotOf = (point) =>
    ({ ...point, colour: colours.get(genreOf(point).toLowerCase()) ?? rest });
  const dots = sample.map(dotOf);
  if (dots.some(({ colour }) => colour === restColour)) {
    genres.push({ name: byGenre.size > colourCount ? "Other, or none" : "No genre", colour: rest });
  }
  return { genres, dots, dotOf };
}

/**
 * A button singles its genre out, and a second press undoes that.
 * @param {{genres: {name: string, colour: string}[], only: string}} props
 */
export function Legend({ genres, only }) {
  if (genres.length === 0) {
    return (
      <p class="faint">
        No track has a genre. Tag the files, or give <code>akin index</code> a table of metadata.
      </p>
    );
  }
  return (
    <div class="legend" role="group" aria-label="Genres">
      {genres.map(({ name, colour }) => (
        <button style={{ "--dot": `var(${colour})` }} aria-pressed={name === only}
          onClick={() => amend({ only: name === only ? "" : name }, { inPlace: true })}>
          <bdi>{name}</bdi>
        </button>
      ))}
    </div>
  );
}
