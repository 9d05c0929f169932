// The catalogue on its first two principal components, with a seed's neighbours marked.

import { html } from "akin/dom.js";
import { linkTo } from "akin/page/address.js";
import { call } from "akin/page/api.js";
import { iconButton } from "akin/page/icons.js";
import { Legend } from "akin/page/legend.js";
import { stylesPanel, variancePanel } from "akin/page/map_panels.js";
import { cueOf, play, playButton } from "akin/page/player.js";
import { Scatter } from "akin/page/scatter.js";
import { inRole, seedOf, songAt, songWithId, songsOf } from "akin/page/songs.js";
import { emptyCatalogue, later, reasonOf, toast } from "akin/page/states.js";
import { creditOf, trackList } from "akin/page/track_list.js";
import { counted, nameOf } from "akin/phrases.js";

/** @typedef {import("akin/page/songs.js").Song} Song */
/** @typedef {import("akin/page/scatter.js").Dot} Dot */

const neighbourCount = 8;

/** The pointer must rest this long on a dot before the server is asked for its name. */
const restMilliseconds = 60;

class Atlas {
  /** @param {GetMapResponse} map */
  constructor(map) {
    this.legend = new Legend(map.sample);
    this.scatter = new Scatter(map.sample.map((point) => this.legend.dotOf(point)),
      (dot) => this.describe(dot), (dot) => this.choose(dot));
    this.label = html("div", { class: "label", role: "status" });
    this.ring = html("div", { class: "ring", hidden: true }, this.label);
    this.side = html("section", { class: "card neighbours" }, html("h2", {}, "Neighbours"),
      html("p", { class: "faint" }, "Choose a dot to hear it, and to see what sounds like it."));
    /** @type {{id?: string} | undefined} The latest choice, so that slower answers are dropped. */
    this.choice = undefined;
  }

  figure() {
    const { scatter } = this;
    return html("figure", { class: "card atlas" },
      html("div", { class: "field" }, scatter.canvas, this.ring,
        html("span", { class: "axis x" }, "First component →"),
        html("span", { class: "axis y" }, "Second component →")),
      html("figcaption", {},
        this.legend.element((colour) => {
          scatter.onlyColour = colour;
          scatter.redraw();
        }),
        html("div", { class: "zoom" },
          iconButton("plus", "Zoom in", () => scatter.zoomBy(2)),
          iconButton("minus", "Zoom out", () => scatter.zoomBy(0.5)),
          iconButton("whole", "Show all", () => scatter.zoomBy(0)))));
  }

  /** @param {Dot | undefined} dot */
  async describe(dot) {
    this.ring.hidden = !dot;
    this.label.replaceChildren();
    if (!dot) return;
    const { x, y } = this.scatter.placeOf(dot);
    this.ring.style.cssText = `left: ${x}px; top: ${y}px; --across: ${x / this.scatter.size.width}`;
    this.ring.classList.toggle("high", y < this.scatter.size.height / 4);
    await new Promise((resolve) => setTimeout(resolve, restMilliseconds));
    if (dot !== this.scatter.pointed) return;
    const words = await call("Catalog/GetTrack", { id: dot.id }).then((track) => [
      html("strong", { dir: "auto" }, nameOf(track)),
      html("span", { dir: "auto" }, [track.artist, track.genre].filter(Boolean).join(" · ")),
    ], (error) => [reasonOf(error)]);
    if (dot === this.scatter.pointed) this.label.replaceChildren(...words);
  }

  /** @param {Dot} dot */
  async choose(dot) {
    this.choice = dot;
    try {
      const song = await songWithId(dot.id);
      if (this.choice !== dot || !this.side.isConnected) return;
      play([cueOf(song)]);
      history.replaceState(history.state, "", linkTo("map", inRole("seed", song)));
      this.showNeighbours(song);
    } catch (error) {
      toast(reasonOf(error));
    }
  }

  /** @param {Song} song */
  showNeighbours(song) {
    const choice = (this.choice = {});
    const href = linkTo("similar", inRole("seed", song));
    const heading = html("div", { class: "line" }, playButton([cueOf(song)]),
      html("div", { class: "name" },
        html("a", { href }, html("bdi", {}, nameOf(song.track))), creditOf(song.track)));
    const list = later("Searching…", async () => {
      const seed = await seedOf(song);
      const { matches } = await call("Search/FindSimilar", { seeds: [seed], k: neighbourCount });
      const seeds = [seed, ...matches.map(({ track }) => ({ track_id: track.id }))];
      const [places, songs] = await Promise.all([call("Search/GetMap", { seeds, sample_size: 1 }),
        songsOf(matches.map(({ track }) => track))]);
      if (this.choice === choice) this.scatter.mark(places.seeds.map((p) => this.legend.dotOf(p)));
      return [trackList(songs.map((neighbour, i) =>
        ({ song: neighbour, passage: matches[i].passages[0] })))];
    });
    this.side.replaceChildren(heading, html("h2", {}, "Neighbours"), list);
  }
}

/** @type {import("akin/page/main.js").View} */
export async function mapView(parameters) {
  document.title = "Map · akin";
  const [map, seed] = await Promise.all([call("Search/GetMap"), songAt(parameters, "seed")]);
  if (map.tracks === 0) return [emptyCatalogue()];
  const atlas = new Atlas(map);
  if (seed) atlas.showNeighbours(seed);
  const { length } = map.sample;
  const extent = length < map.tracks ?
    `${counted(length, "different recording")} out of ${counted(map.tracks, "track")}` :
    counted(length, "track");
  return [
    html("h1", {}, "The map"),
    html("p", { class: "intro" }, `${extent}, placed by sound alone and coloured by genre.`),
    html("div", { class: "map" },
      atlas.figure(), atlas.side, variancePanel(map.explained_variance), stylesPanel(map)),
  ];
}
