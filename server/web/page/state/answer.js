// How a view gets what it shows from the server.

import { useEffect, useState } from "preact/hooks";
import { files } from "akin/page/state/songs.js";
import { token } from "akin/page/state/token.js";

/**
 * It has a value or an error, or neither while it is loading.
 * @template T
 * @typedef {{value?: T, error?: unknown, isStale: boolean, retry: () => void}} Answer
 */

/**
 * What `load` gives. It is called again when `question` changes, or the token, or a dropped file.
 * @template T
 * @param {unknown} question All that `load` depends on, as plain data.
 * @param {() => Promise<T>} load
 * @param {unknown} [extent] More that it depends on. While only this changes, as when a list grows,
 *   the earlier value stays until there is a new one.
 * @returns {Answer<T>}
 */
export function useAnswer(question, load, extent) {
  const [attempt, setAttempt] = useState(0);
  const subject = JSON.stringify([question, token.value, files.value.size]);
  const key = JSON.stringify([subject, extent, attempt]);
  const [last, setLast] = useState(
    /** @type {{key?: string, subject?: string, value?: T, error?: unknown}} */ ({}));
  useEffect(() => {
    let isWanted = true;
    load().then((value) => ({ value }), (error) => ({ error })).then((outcome) => {
      if (isWanted) setLast({ key, subject, ...outcome });
    });
    return () => (isWanted = false);
  }, [key]);
  return {
    value: last.subject === subject ? last.value : undefined,
    error: last.key === key ? last.error : undefined,
    isStale: last.key !== key,
    retry: () => setAttempt((count) => count + 1),
  };
}

/** @param {string} title Of the view. */
export function useTitle(title) {
  useEffect(() => {
    document.title = title ? `${title} · akin` : "akin";
  }, [title]);
}
