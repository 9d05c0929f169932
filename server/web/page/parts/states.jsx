// What stands in a view's place while it loads, when it is empty, and when it fails.

import { useEffect, useRef } from "preact/hooks";
import { amend } from "akin/page/state/address.js";
import { reasonOf, wordingOf } from "akin/page/state/errors.js";

/** @param {{heading: string, children: Children}} props The children say what to do about it. */
export function Notice({ heading, children }) {
  return <div class="notice"><h2>{heading}</h2><p>{children}</p></div>;
}

/** @param {{error: unknown, retry: () => void}} props */
export function Failure({ error, retry }) {
  const { heading, remedy } = wordingOf(error);
  return (
    <div class="notice" role="alert">
      <h2>{heading}</h2>
      <p>{reasonOf(error)} {remedy}</p>
      <button onClick={retry}>Try again</button>
    </div>
  );
}

/**
 * Says `waiting`, and then shows what `children` makes of the answer, or why it failed.
 * @template T
 * @param {{answer: Answer<T>, waiting: string, children: (value: T) => Children}} props
 */
export function Awaited({ answer: { value, error, retry }, waiting, children }) {
  if (error) return <Failure error={error} retry={retry} />;
  return value === undefined ? <p class="loading" role="status">{waiting}</p> : children(value);
}

/**
 * Ends a list: with a button that makes it `next` entries long, or else with `children`.
 * @param {{next: number | false, children: Children}} props
 */
export function ListEnd({ next, children }) {
  if (!next) return <p class="end faint">{children}</p>;
  const grow = () => amend({ shown: `${next}` }, { inPlace: true });
  return <button class="more" onClick={grow}>Show more</button>;
}

/**
 * Holds an element that is drawn without Preact, as the parts shared with the reports are.
 * @template T
 * @param {{of: T, draw: (value: T) => Node}} props
 */
export function Drawn({ of, draw }) {
  const holder = useRef(/** @type {HTMLDivElement | null} */ (null));
  useEffect(() => holder.current?.replaceChildren(draw(of)), [of]);
  return <div ref={holder} />;
}
