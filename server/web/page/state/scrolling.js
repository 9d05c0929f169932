// Going back finds a view scrolled as it was left, once enough of it has been drawn again.

import { effect } from "@preact/signals";
import { address } from "akin/page/state/address.js";

/** Browsers limit how often the history may be written. */
const restMilliseconds = 100;

export function keepScrollPositions() {
  history.scrollRestoration = "manual";
  /** @type {number | undefined} Where to go when the page is tall enough. */
  let wanted;
  const approach = () => {
    if (wanted === undefined) return;
    scrollTo(0, wanted);
    const isSettled = wanted === 0 || !document.querySelector("main .loading");
    if (isSettled && scrollY >= wanted - 1) wanted = undefined;
  };
  const save = () => history.replaceState({ top: wanted ?? scrollY }, "");

  let timer = 0;
  effect(() => {
    clearTimeout(timer);
    wanted = address.value && (history.state?.top ?? 0);
    requestAnimationFrame(approach);
  });
  // The history moves before the address does, and a late save would go to the wrong entry.
  addEventListener("popstate", () => clearTimeout(timer));
  new ResizeObserver(approach).observe(document.body);
  for (const event of ["wheel", "touchstart", "keydown", "pointerdown"]) {
    addEventListener(event, () => (wanted = undefined), { passive: true });
  }
  addEventListener("click", save, { capture: true });
  addEventListener("scroll", () => {
    clearTimeout(timer);
    timer = setTimeout(save, restMilliseconds);
  });
}
