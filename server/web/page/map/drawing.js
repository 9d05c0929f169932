// Where the map's dots lie on the canvas, and how they are painted.

const marginPixels = 28;

/**
 * Lays points out over a canvas of this size, before any zoom.
 * @param {MapPoint[]} sample
 * @param {{width: number, height: number}} size
 * @returns {(point: MapPoint) => [number, number]} Any that is outside the sample is at the edge.
 */
export function layoutOf(sample, { width, height }) {
  const axis = (/** @type {number[]} */ values, /** @type {number} */ pixels) => {
    const [least, most] = [Math.min(...values), Math.max(...values)];
    return (/** @type {number} */ value) => {
      const share = most > least ? (value - least) / (most - least) : 0.5;
      return marginPixels + Math.min(Math.max(share, 0), 1) * (pixels - 2 * marginPixels);
    };
  };
  const across = axis(sample.map(({ x }) => x), width);
  const down = axis(sample.map(({ y }) => -y), height);
  return ({ x, y }) => [across(x), down(-y)];
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {{dots: Dot[], marked: Dot[], onlyColour?: string, zoom: number,
 *   placeOf: (dot: Dot) => [number, number]}} scene `marked` is a seed, and then its neighbours.
 */
export function paint(canvas, { dots, marked, onlyColour, zoom, placeOf }) {
  const { width, height } = canvas.getBoundingClientRect();
  Object.assign(canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.scale(devicePixelRatio, devicePixelRatio);
  const style = getComputedStyle(canvas);
  /** @type {Record<string, string>} */
  const colours = {};
  const colourOf = (/** @type {string} */ name) =>
    (colours[name] ??= style.getPropertyValue(name));
  /** @type {(dot: Dot, radius: number) => void} */
  const fill = (dot, radius) => {
    const [x, y] = placeOf(dot);
    pen.fillStyle = colourOf(dot.colour);
    pen.beginPath();
    pen.arc(x, y, radius, 0, 2 * Math.PI);
    pen.fill();
  };

  // Together the dots cover about the same share of the canvas, however many there are.
  const spacing = zoom * Math.sqrt((width * height) / dots.length);
  const radius = Math.min(Math.max(spacing / 6, 1.5), 6);
  const opacity = marked.length > 0 ? 0.7 : 0.85;
  for (const dot of dots) {
    pen.globalAlpha = onlyColour && dot.colour !== onlyColour ? 0.08 : opacity;
    fill(dot, radius);
  }

  pen.strokeStyle = colourOf("--ink");
  pen.globalAlpha = 0.4;
  pen.beginPath();
  for (const dot of marked) {
    pen.moveTo(...placeOf(marked[0]));
    pen.lineTo(...placeOf(dot));
  }
  pen.stroke();
  pen.globalAlpha = 1;
  for (const dot of [...marked].reverse()) {
    fill(dot, dot === marked[0] ? 10 : 6);
    pen.lineWidth = dot === marked[0] ? 3 : 1.5;
    pen.stroke();
  }
}
