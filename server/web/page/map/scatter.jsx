// The map's canvas: dots that can be pointed at, chosen, panned and zoomed, by pointer or by key.

import { quadtree } from "d3-quadtree";
import { select } from "d3-selection";
import { zoom, zoomIdentity } from "d3-zoom";
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { layoutOf, paint } from "akin/page/map/drawing.js";
import { IconButton } from "akin/page/parts/icons.jsx";
import { useSettled } from "akin/page/parts/inputs.jsx";
import { useAnswer } from "akin/page/state/answer.js";
import { call } from "akin/page/state/api.js";
import { nameOf } from "akin/phrases.js";

const reachPixels = 22;

/** A marked dot covers the others, so within this of its centre it is the one that is meant. */
const markedPixels = 8;

const clickPixels = 5;
const maxZoom = 64;

/** @type {Record<string, [number, number]>} */
const arrows = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * The wheel alone and one finger still scroll the page. A pinch on a touchpad comes with Ctrl.
 * @param {MouseEvent | TouchEvent} event
 */
function isForTheMap(event) {
  if ("touches" in event) return event.touches.length > 1;
  return event.type === "wheel" ? event.ctrlKey : event.button === 0;
}

function useZoomableCanvas() {
  const canvas = useRef(/** @type {HTMLCanvasElement} */ (/** @type {unknown} */ (null)));
  const [size, setSize] = useState({ width: 0, height: 0 });
  const [transform, setTransform] = useState(zoomIdentity);
  const behaviour = useMemo(() => /** @type {CanvasZoom} */ (zoom())
    .scaleExtent([1, maxZoom]).touchable(true).filter(isForTheMap).clickDistance(clickPixels)
    .on("zoom", (event) => setTransform(event.transform)), []);
  useLayoutEffect(() => {
    select(canvas.current).call(behaviour).on("dblclick.zoom", null);
    const measure = () => {
      const { width, height } = canvas.current.getBoundingClientRect();
      behaviour.translateExtent([[0, 0], [width, height]]);
      setSize({ width, height });
    };
    const observer = new ResizeObserver(measure);
    observer.observe(canvas.current);
    const theme = matchMedia("(prefers-color-scheme: dark)");
    theme.onchange = measure;
    return () => {
      observer.disconnect();
      theme.onchange = null;
    };
  }, []);
  return { canvas, size, transform, behaviour };
}

/** @param {{dot: Dot, place: [number, number], size: {width: number, height: number}}} props */
function Ring({ dot, place: [x, y], size }) {
  const id = useSettled(dot.id);
  const { value: track } = useAnswer(id, () => call("Catalog/GetTrack", { id }));
  return (
    <div class={y < size.height / 4 ? "ring high" : "ring"}
      style={{ left: `${x}px`, top: `${y}px`, "--across": x / size.width }}>
      {track?.id === dot.id && (
        <div class="label" role="status">
          <strong dir="auto">{nameOf(track)}</strong>
          <span dir="auto">{[track.artist, track.genre].filter(Boolean).join(" · ")}</span>
        </div>
      )}
    </div>
  );
}

/**
 * @param {{dots: Dot[], marked: Dot[], onlyColour?: string, onChoose: (dot: Dot) => void,
 *   legend: Children}} props `marked` is a seed, and then its neighbours.
 */
export function Scatter({ dots, marked, onlyColour, onChoose, legend }) {
  const { canvas, size, transform, behaviour } = useZoomableCanvas();
  const [pointed, setPointed] = useState(/** @type {Dot | undefined} */ (undefined));
  const layOut = useMemo(() => layoutOf(dots, size), [dots, size]);
  const placeOf = (/** @type {Dot} */ dot) => transform.apply(layOut(dot));
  const [shown, chosen] = useMemo(() => [
    dots.filter(({ colour }) => !onlyColour || colour === onlyColour),
    marked.filter(({ id }) => id),
  ].map((some) => quadtree(some, (dot) => layOut(dot)[0], (dot) => layOut(dot)[1])),
  [layOut, marked, onlyColour]);
  useEffect(() => paint(canvas.current, { dots, marked, onlyColour, zoom: transform.k, placeOf }),
    [layOut, marked, onlyColour, transform]);

  const dotAt = (/** @type {MouseEvent} */ { offsetX, offsetY }) => {
    const [x, y] = transform.invert([offsetX, offsetY]);
    return chosen.find(x, y, markedPixels / transform.k) ??
      shown.find(x, y, reachPixels / transform.k) ?? chosen.find(x, y, reachPixels / transform.k);
  };

  /** The dot that zooming closes in on, and that the arrows start from. */
  const focus = () => pointed ??
    (onlyColour ? undefined : chosen.data().find((dot) => dot === marked[0])) ??
    shown.find(...transform.invert([size.width / 2, size.height / 2]));

  const zoomBy = (/** @type {number} */ factor) => {
    const dot = focus();
    behaviour.scaleBy(select(canvas.current), factor);
    if (dot) behaviour.translateTo(select(canvas.current), ...layOut(dot));
  };

  /** Points at the next dot in a direction, and keeps it in sight. */
  const step = (/** @type {[number, number]} */ [right, down]) => {
    const costOf = (/** @type {Dot} */ dot) => {
      const [x, y] = layOut(dot).map((value, i) => value - layOut(pointed ?? dot)[i]);
      const ahead = x * right + y * down;
      return ahead > 0 ? ahead + 3 * Math.abs(x * down + y * right) : Infinity;
    };
    const next = !pointed ? focus() : [...chosen.data(), ...shown.data()]
      .reduce((best, dot) => (costOf(dot) < costOf(best) ? dot : best), pointed);
    if (!next) return;
    const [x, y] = placeOf(next);
    if (x < 0 || x > size.width || y < 0 || y > size.height) {
      behaviour.translateTo(select(canvas.current), ...layOut(next));
    }
    setPointed(next);
  };

  const press = (/** @type {KeyboardEvent} */ event) => {
    if (event.ctrlKey || event.altKey || event.metaKey) return;
    if (event.key in arrows) step(arrows[event.key]);
    else if (event.key === "Enter" && pointed) onChoose(pointed);
    else if (["+", "=", "-"].includes(event.key)) zoomBy(event.key === "-" ? 0.5 : 2);
    else return;
    event.preventDefault();
  };

  const click = (/** @type {MouseEvent} */ event) => {
    const dot = dotAt(event);
    if (dot) onChoose(dot);
  };

  return (
    <figure class="card atlas">
      <figcaption>
        {legend}
        <div class="zoom">
          <IconButton name="plus" label="Zoom in" onClick={() => zoomBy(2)} />
          <IconButton name="minus" label="Zoom out" onClick={() => zoomBy(0.5)} />
          <IconButton name="whole" label="Show all" onClick={() => zoomBy(1 / maxZoom)} />
        </div>
      </figcaption>
      <div class="field">
        <canvas ref={canvas} tabindex={0} role="application" data-zoom={transform.k}
          class={pointed ? "pointing" : ""}
          aria-label="Map. Arrow keys move between tracks, Enter plays, plus and minus zoom."
          onPointerMove={(event) => setPointed(event.buttons ? undefined : dotAt(event))}
          onPointerLeave={() => setPointed(undefined)} onBlur={() => setPointed(undefined)}
          onClick={click} onKeyDown={press} />
        {pointed && <Ring dot={pointed} place={placeOf(pointed)} size={size} />}
        <span class="axis x">First component →</span>
        <span class="axis y">Second component →</span>
      </div>
    </figure>
  );
}
