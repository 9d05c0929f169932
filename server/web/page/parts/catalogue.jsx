// What the page says of a catalogue that is empty, or is being filled.

import { useEffect } from "preact/hooks";
import { Awaited, Notice } from "akin/page/parts/states.jsx";
import { useAnswer } from "akin/page/state/answer.js";
import { call } from "akin/page/state/api.js";
import { counted } from "akin/phrases.js";

const refreshMilliseconds = 2000;

/** @param {string} word */
function quotedForShell(word) {
  return /^[\w./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/** @param {{status: Status}} props */
function EmptyCatalogue({ status: { folder, is_indexing } }) {
  if (is_indexing) {
    return <Notice heading="Listening to the music">The first tracks will appear here.</Notice>;
  }
  return (
    <Notice heading="The catalogue is empty">
      {folder ? "Where the server runs, run " : "Whoever runs the server can fill it with "}
      <code>akin index ~/Music{folder && ` --db ${quotedForShell(folder)}`}</code>.
      The tracks will appear here, and the server need not be restarted.
    </Notice>
  );
}

/**
 * Shows what `children` makes of the catalogue's status, once it has any tracks.
 * @param {{children: (status: Status) => Children}} props
 */
export function WithCatalogue({ children }) {
  const answer = useAnswer("status", () => call("Catalog/GetStatus"));
  const { value, isStale, retry } = answer;
  useEffect(() => {
    if (!value || isStale || (value.tracks > 0 && !value.is_indexing)) return undefined;
    const timer = setTimeout(retry, refreshMilliseconds);
    return () => clearTimeout(timer);
  }, [value, isStale]);
  return (
    <Awaited answer={answer} waiting="Loading…">
      {(status) => status.tracks === 0 ? <EmptyCatalogue status={status} /> : (
        <>
          {status.is_indexing && (
            <p class="banner" role="status">
              akin is still indexing, and has {counted(status.tracks, "track")} so far. Answers
              will change as more come.
            </p>
          )}
          {children(status)}
        </>
      )}
    </Awaited>
  );
}
