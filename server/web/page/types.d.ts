// The page's own types, which all of its modules use.

/** The parameters of an address. */
type Query = Record<string, string>;

type Catalogued = { track: Track; preview: Preview; file?: undefined; name?: undefined };
/** `name` is the one by which addresses know the file. */
type Dropped = { track: Track; preview?: undefined; file: File; name: string };
type Song = Catalogued | Dropped;

/** A place to play from. The seconds count from the start of the track. */
type Cue = { song: Song; seconds: number };

/** On the map. `colour` names a style property. */
type Dot = MapPoint & { colour: string };

type ViewProps = { parameters: Query; status: Status };

type Answer<T> = import("akin/page/state/answer.js").Answer<T>;
type Children = import("preact").ComponentChildren;
type Signal<T> = import("@preact/signals").Signal<T>;
type CanvasZoom = import("d3-zoom").ZoomBehavior<HTMLCanvasElement, unknown>;

declare module "*.css";
