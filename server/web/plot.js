// A frame with two axes, and what can be drawn in it. Positions are percentages, so that a plot
// takes any width while its text keeps its size.

import { html, svg } from "akin/dom.js";
import { clockTime } from "akin/phrases.js";

/**
 * `from` is at the left or the bottom.
 * @typedef {{from: number, to: number, ticks: [number, string][], title?: string}} Axis
 */

/** @param {string} base64 */
export function bytesOf(base64) {
  return Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
}

/**
 * @param {Stretch} stretch
 * @param {string} [title]
 * @returns {Axis}
 */
export function timeAxis({ start_seconds: from, length_seconds }, title) {
  const step = [1, 2, 5, 10, 15, 30, 60].find((s) => length_seconds / s <= 7) || 120;
  /** @type {Axis} */
  const axis = { from, to: from + length_seconds, ticks: [], title };
  for (let tick = Math.ceil(from / step) * step; tick <= axis.to; tick += step) {
    axis.ticks.push([tick, clockTime(tick)]);
  }
  return axis;
}

/**
 * @param {Axis} axis
 * @param {number} value
 */
function percentAlong(axis, value) {
  return Math.round((10000 * (value - axis.from)) / (axis.to - axis.from)) / 100;
}

/**
 * @param {number[][]} palette Colours as red, green and blue, evenly spaced from level 0 to 255.
 * @param {number} level
 */
function colourAt(palette, level) {
  const position = (level / 256) * (palette.length - 1);
  const [below, above] = palette.slice(Math.floor(position));
  return below.map((value, i) => value + (position % 1) * (above[i] - value));
}

export class Plot {
  /**
   * @param {Axis} x
   * @param {Axis} y
   * @param {string} kind A class, which gives the plot its height.
   * @param {string} description For those who cannot see it.
   */
  constructor(x, y, kind, description) {
    this.x = x;
    this.y = y;
    this.drawing = svg("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none" });
    /** @type {(axis: Axis, name: string, side: string) => HTMLElement[]} */
    const labels = (axis, name, side) => [
      ...axis.ticks.map(([value, text]) => {
        const style = `${side}: ${percentAlong(axis, value)}%`;
        return html("span", { class: `${name} tick`, style }, text);
      }),
      html("span", { class: `${name} title` }, axis.title),
    ];
    this.element = html("div", { class: `plot ${kind}`, role: "img", "aria-label": description },
      this.drawing, ...labels(x, "x", "left"), ...labels(y, "y", "bottom"));
  }

  /**
   * Fills the frame. The picture's rows run from left to right, and its columns upwards.
   * @param {Picture} picture
   * @param {number[][]} palette
   */
  paint(picture, palette) {
    const levels = bytesOf(picture.levels);
    const [width, height] = [levels.length / picture.columns, picture.columns];
    const image = new ImageData(width, height);
    const colours = Array.from({ length: 256 }, (_, level) => [...colourAt(palette, level), 255]);
    levels.forEach((level, cell) => {
      const pixel = (height - 1 - (cell % height)) * width + Math.floor(cell / height);
      image.data.set(colours[level], 4 * pixel);
    });
    const canvas = html("canvas", { width, height });
    /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d")).putImageData(image, 0, 0);
    this.element.prepend(canvas);
  }

  /**
   * @param {[number, number][][]} lines Each is a list of points, in the units of the axes.
   * @param {string} kind A class.
   */
  draw(lines, kind) {
    const pathOf = (/** @type {[number, number][]} */ points) =>
      points.map(([x, y]) => `${percentAlong(this.x, x)} ${100 - percentAlong(this.y, y)}`);
    const d = lines.map((points) => `M${pathOf(points).join("L")}`).join("");
    this.drawing.append(svg("path", { d, class: kind }));
  }

  /** Rules a line across the frame at each tick of the upright axis. */
  rule() {
    this.draw(this.y.ticks.map(([y]) => [[this.x.from, y], [this.x.to, y]]), "rule");
  }

  /**
   * Marks a stretch of the time axis with a labelled bar above the frame.
   * @param {Stretch} stretch
   * @param {string} label
   * @param {number} tier How many bars are under it.
   */
  mark({ start_seconds, length_seconds }, label, tier) {
    const left = Math.max(percentAlong(this.x, start_seconds), 0);
    const right = Math.max(100 - percentAlong(this.x, start_seconds + length_seconds), 0);
    const style = `left: ${left}%; right: ${right}%; --tier: ${tier}`;
    this.element.append(html("span", { class: "mark", style }, label));
    this.element.style.setProperty("--tiers", `${tier + 1}`);
  }
}
