// Line drawings on a grid of 24, and the buttons that show nothing else.

const drawings = {
  play: "M8 5.5v13l11-6.5z",
  pause: "M7.5 6h2v12h-2zM14.5 6h2v12h-2z",
  previous: "M18 6v12l-9-6zM6 6v12",
  next: "M6 6v12l9-6zM18 6v12",
  search: "M4 10.5a6.5 6.5 0 1 0 13 0a6.5 6.5 0 1 0-13 0M15.5 15.5L20 20",
  upload: "M12 15V4M7.5 8.5L12 4l4.5 4.5M4 15v4h16v-4",
  download: "M12 4v11M7.5 10.5L12 15l4.5-4.5M4 15v4h16v-4",
  key: "M3 15a4.5 4.5 0 1 0 9 0a4.5 4.5 0 1 0-9 0M11 12l8.5-8M16.5 7l3 3",
  yes: "M4 11h3v9H4zM7 11l4-7c2 0 2.5 1.5 2 3l-.7 3H19c1 0 1.5 1 1.2 2l-2 7c-.2.6-.7 1-1.4 1H7",
  no: "M20 13h-3V4h3zM17 13l-4 7c-2 0-2.5-1.5-2-3l.7-3H5c-1 0-1.5-1-1.2-2l2-7c.2-.6.7-1 1.4-1H17",
  compare: "M3 12a6 6 0 1 0 12 0a6 6 0 1 0-12 0M9 12a6 6 0 1 0 12 0a6 6 0 1 0-12 0",
  map: "M9 4L3 6.5V20l6-2.5l6 2.5l6-2.5V4l-6 2.5zM9 4v13.5M15 6.5V20",
  playlist: "M4 6h16M4 12h9M4 18h9M17 12v7l5-3.5z",
  filter: "M4 6h16M7 12h10M10 18h4",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  whole: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  close: "M6 6l12 12M18 6L6 18",
};

/** @typedef {keyof typeof drawings} IconName */

/** @param {{name: IconName}} props */
export function Icon({ name }) {
  return (
    <svg class={`icon ${name}`} viewBox="0 0 24 24" aria-hidden="true">
      <path d={drawings[name]} />
    </svg>
  );
}

/**
 * @param {{name: IconName, label: string, onClick: () => void, disabled?: boolean,
 *   "aria-pressed"?: boolean}} props
 */
export function IconButton({ name, label, ...attributes }) {
  return (
    <button type="button" class="round" title={label} aria-label={label} {...attributes}>
      <Icon name={name} />
    </button>
  );
}
