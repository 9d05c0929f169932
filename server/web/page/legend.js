// Which colour stands for which genre on the map.

import { html } from "akin/dom.js";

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

export class Legend {
  /** @param {MapPoint[]} sample Its commonest genres get the colours. */
  constructor(sample) {
    /** @type {Map<string, {name: string, count: number}>} */
    const tally = new Map();
    for (const name of sample.map(genreOf).filter(Boolean)) {
      const entry = tally.get(name.toLowerCase()) || { name, count: 0 };
      tally.set(name.toLowerCase(), { ...entry, count: entry.count + 1 });
    }
    this.genres = [...tally.values()].sort((a, b) => b.count - a.count).slice(0, colourCount)
      .map(({ name }, i) => ({ name, colour: `--genre-${i}` }));
    this.colours = new Map(this.genres.map(({ name, colour }) => [name.toLowerCase(), colour]));
    if (sample.some((point) => this.dotOf(point).colour === restColour)) {
      const name = tally.size > colourCount ? "Other, or none" : "No genre";
      this.genres.push({ name, colour: restColour });
    }
  }

  /**
   * @param {MapPoint} point
   * @returns {import("akin/page/scatter.js").Dot}
   */
  dotOf(point) {
    const rest = this.colours.size > 0 ? restColour : "--genre-0";
    return { ...point, colour: this.colours.get(genreOf(point).toLowerCase()) || rest };
  }

  /** @param {(colour: string) => void} onChoose Gets the colour to single out, or "" for none. */
  element(onChoose) {
    if (this.genres.length === 0) {
      return html("p", { class: "faint" }, "No track has a genre. Tag the files, or give ",
        html("code", {}, "akin index"), " a ", html("code", {}, "--metadata"), " file.");
    }
    const buttons = this.genres.map(({ name, colour }, chosen) => {
      const onclick = () => {
        const isOn = buttons[chosen].getAttribute("aria-pressed") === "false";
        buttons.forEach((button, i) =>
          button.setAttribute("aria-pressed", `${isOn && i === chosen}`));
        onChoose(isOn ? colour : "");
      };
      return html("button", { style: `--dot: var(${colour})`, "aria-pressed": "false", onclick },
        html("bdi", {}, name));
    });
    return html("div", { class: "legend", role: "group", "aria-label": "Genres" }, ...buttons);
  }
}
