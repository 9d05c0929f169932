// The map's canvas: dots that can be pointed at, chosen, panned and zoomed, by pointer or by key.

import { html } from "akin/dom.js";

/** @typedef {MapPoint & {colour: string}} Dot `colour` names a style property. */

const marginPixels = 28;
const reachPixels = 22;
const dragPixels = 5;
const maxZoom = 64;

/** @type {Record<string, [number, number]>} */
const arrows = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {number[]} values */
function extentOf(values) {
  const [least, most] = [Math.min(...values), Math.max(...values)];
  return { middle: (least + most) / 2, span: most - least || 1 };
}

export class Scatter {
  /**
   * @param {Dot[]} dots
   * @param {(dot: Dot | undefined) => void} onPoint For when another dot is pointed at, or none.
   * @param {(dot: Dot) => void} onChoose
   */
  constructor(dots, onPoint, onChoose) {
    this.dots = dots;
    this.onPoint = onPoint;
    this.onChoose = onChoose;
    /** @type {Dot[]} A seed, and then its neighbours. */
    this.marked = [];
    /** @type {Dot | undefined} */
    this.pointed = undefined;
    /** If set, dots of other colours fade. */
    this.onlyColour = "";
    this.zoom = 1;
    this.pan = { x: 0, y: 0 };
    this.size = { width: 0, height: 0 };
    this.extent = { x: extentOf([0]), y: extentOf([0]) };
    this.frameRequest = 0;
    this.canvas = html("canvas", {
      tabindex: 0, role: "application",
      "aria-label": "Map. Arrow keys move between tracks, Enter plays, plus and minus zoom.",
    });
    this.mark([]);
    this.listenToPointer();
    this.canvas.addEventListener("keydown", (event) => this.press(event));
    this.canvas.addEventListener("blur", () => this.pointAt(undefined));
    new ResizeObserver(() => this.redraw()).observe(this.canvas);
    matchMedia("(prefers-color-scheme: dark)").onchange = () => this.redraw();
  }

  /** @param {Dot[]} marked A seed, and then its neighbours. */
  mark(marked) {
    this.marked = marked;
    const all = [...this.dots, ...marked];
    this.extent = { x: extentOf(all.map(({ x }) => x)), y: extentOf(all.map(({ y }) => y)) };
    this.redraw();
  }

  /**
   * In pixels from the top left.
   * @param {MapPoint} point
   */
  placeOf(point) {
    const { size: { width, height }, extent: { x, y }, pan, zoom } = this;
    return {
      x: width / 2 + pan.x + ((point.x - x.middle) / x.span) * zoom * (width - 2 * marginPixels),
      y: height / 2 + pan.y - ((point.y - y.middle) / y.span) * zoom * (height - 2 * marginPixels),
    };
  }

  /**
   * @param {number} factor
   * @param {{x: number, y: number}} place What stays still: by default, the seed or the middle.
   */
  zoomBy(factor, place = this.focus()) {
    const zoom = Math.min(Math.max(this.zoom * factor, 1), maxZoom);
    const growth = zoom / this.zoom - 1;
    this.zoom = zoom;
    this.canvas.classList.toggle("zoomed", zoom > 1);
    this.panBy(growth * (this.pan.x + this.size.width / 2 - place.x),
      growth * (this.pan.y + this.size.height / 2 - place.y));
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  panBy(x, y) {
    /** @type {(shift: number, length: number) => number} */
    const within = (shift, length) =>
      Math.sign(shift) * Math.min(Math.abs(shift), ((this.zoom - 1) * length) / 2);
    const { width, height } = this.size;
    this.pan = { x: within(this.pan.x + x, width), y: within(this.pan.y + y, height) };
    this.pointAt(undefined);
    this.redraw();
  }

  focus() {
    const dot = this.pointed || this.marked[0];
    return dot ? this.placeOf(dot) : { x: this.size.width / 2, y: this.size.height / 2 };
  }

  /** @param {Dot | undefined} dot */
  pointAt(dot) {
    if (dot === this.pointed) return;
    this.pointed = dot;
    this.canvas.classList.toggle("pointing", Boolean(dot));
    this.onPoint(dot);
  }

  /**
   * The dot whose offset from `place` costs least, if any costs less than `limit`.
   * @param {{x: number, y: number}} place
   * @param {(x: number, y: number) => number} costOf
   * @param {number} limit
   */
  cheapest(place, costOf, limit) {
    let best;
    for (const dot of [...this.marked, ...this.dots]) {
      if (!dot.id || (this.onlyColour && dot.colour !== this.onlyColour)) continue;
      const { x, y } = this.placeOf(dot);
      const cost = costOf(x - place.x, y - place.y);
      if (cost < limit) [best, limit] = [dot, cost];
    }
    return best;
  }

  listenToPointer() {
    const { canvas } = this;
    const placeOf = (/** @type {MouseEvent} */ event) => ({ x: event.offsetX, y: event.offsetY });
    const dotAt = (/** @type {MouseEvent} */ event) =>
      this.cheapest(placeOf(event), Math.hypot, reachPixels);
    let last = { x: 0, y: 0 };
    let dragged = 0;
    canvas.addEventListener("pointerdown", (event) => ([last, dragged] = [placeOf(event), 0]));
    canvas.addEventListener("pointermove", (event) => {
      if (!event.buttons) return this.pointAt(dotAt(event));
      const [x, y] = [event.offsetX - last.x, event.offsetY - last.y];
      [last, dragged] = [placeOf(event), dragged + Math.hypot(x, y)];
      if (dragged > dragPixels) this.panBy(x, y);
    });
    canvas.addEventListener("pointerleave", () => this.pointAt(undefined));
    canvas.addEventListener("click", (event) => {
      const dot = dotAt(event);
      if (dot && dragged <= dragPixels) this.onChoose(dot);
    });
    // A pinch on a touchpad comes with Ctrl. The wheel alone still scrolls the page.
    canvas.addEventListener("wheel", (event) => {
      if (!event.ctrlKey) return;
      event.preventDefault();
      this.zoomBy(2 ** Math.max(-0.5, Math.min(-event.deltaY / 50, 0.5)), placeOf(event));
    }, { passive: false });
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    if (event.ctrlKey || event.altKey || event.metaKey) return;
    if (event.key in arrows) {
      this.step(...arrows[event.key]);
    } else if (event.key === "Enter" && this.pointed) {
      this.onChoose(this.pointed);
    } else if (["+", "=", "-"].includes(event.key)) {
      this.zoomBy(event.key === "-" ? 0.5 : 2);
    } else {
      return;
    }
    event.preventDefault();
  }

  /**
   * Points at the next dot in a direction, and keeps it in sight.
   * @param {number} right
   * @param {number} down
   */
  step(right, down) {
    const dot = this.cheapest(this.focus(), (x, y) => {
      const ahead = x * right + y * down;
      return ahead > 0 ? ahead + 3 * Math.abs(x * down + y * right) : Infinity;
    }, Infinity);
    if (!dot) return;
    const { x, y } = this.placeOf(dot);
    const { width, height } = this.size;
    if (x < 0 || x > width || y < 0 || y > height) this.panBy(width / 2 - x, height / 2 - y);
    this.pointAt(dot);
  }

  redraw() {
    cancelAnimationFrame(this.frameRequest);
    this.frameRequest = requestAnimationFrame(() => this.draw());
  }

  draw() {
    const { canvas, marked } = this;
    const { width, height } = (this.size = canvas.getBoundingClientRect());
    Object.assign(canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio });
    const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    pen.scale(devicePixelRatio, devicePixelRatio);
    const style = getComputedStyle(canvas);
    /** @type {Record<string, string>} */
    const colours = {};
    const colourOf = (/** @type {string} */ name) =>
      colours[name] || (colours[name] = style.getPropertyValue(name));
    /** @type {(dot: Dot, radius: number) => void} */
    const fill = (dot, radius) => {
      const { x, y } = this.placeOf(dot);
      pen.fillStyle = colourOf(dot.colour);
      pen.beginPath();
      pen.arc(x, y, radius, 0, 2 * Math.PI);
      pen.fill();
    };

    // Together the dots cover about the same share of the canvas, however many there are.
    const spacing = this.zoom * Math.sqrt((width * height) / this.dots.length);
    const radius = Math.min(Math.max(spacing / 6, 1.5), 6);
    const opacity = marked.length > 0 ? 0.7 : 0.85;
    for (const dot of this.dots) {
      pen.globalAlpha = this.onlyColour && dot.colour !== this.onlyColour ? 0.08 : opacity;
      fill(dot, radius);
    }

    pen.strokeStyle = colourOf("--ink");
    pen.globalAlpha = 0.4;
    pen.beginPath();
    for (const dot of marked) {
      const [from, to] = [this.placeOf(marked[0]), this.placeOf(dot)];
      pen.moveTo(from.x, from.y);
      pen.lineTo(to.x, to.y);
    }
    pen.stroke();
    pen.globalAlpha = 1;
    for (const dot of [...marked].reverse()) {
      fill(dot, dot === marked[0] ? 10 : 6);
      pen.lineWidth = dot === marked[0] ? 3 : 1.5;
      pen.stroke();
    }
  }
}
