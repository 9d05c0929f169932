// A box in which to choose the song for one role of the address: by name, or from a file.

import { useRef, useState } from "preact/hooks";
import { Icon, IconButton } from "akin/page/parts/icons.jsx";
import { FileChooser, useSettled } from "akin/page/parts/inputs.jsx";
import { Awaited } from "akin/page/parts/states.jsx";
import { Credit, SongLine } from "akin/page/parts/track_list.jsx";
import { address, amend } from "akin/page/state/address.js";
import { useAnswer } from "akin/page/state/answer.js";
import { call } from "akin/page/state/api.js";
import { reasonOf, wordingOf } from "akin/page/state/errors.js";
import { holderOf, inRole, songAt } from "akin/page/state/songs.js";
import { clockTime, fileNameOf, formatOf, nameOf } from "akin/phrases.js";

const firstCount = 5;
const maxCount = 1000;

/** @param {{role: string, words: string}} props */
function Suggestions({ role, words }) {
  const [count, setCount] = useState(firstCount);
  const answer = useAnswer(words, () =>
    call("Catalog/ListTracks", { words, page_size: count + 1 }), count);
  return (
    <Awaited answer={answer} waiting="Searching…">
      {({ tracks }) => (
        <div class="suggestions">
          {tracks.length === 0 && <p class="faint">No track has that name. Try fewer words.</p>}
          {tracks.slice(0, count).map((track) => (
            <button class="suggestion" title={track.path}
              onClick={() => amend(inRole(role, { track }))}>
              <bdi>{nameOf(track)}</bdi><Credit track={track} />
              <small>
                {[clockTime(track.duration_seconds), formatOf(track), fileNameOf(track)]
                  .filter(Boolean).join(" · ")}
              </small>
            </button>
          ))}
          {tracks.length > count && (
            <button class="more" onClick={() => setCount(Math.min(4 * count, maxCount - 1))}>
              Show more
            </button>
          )}
        </div>
      )}
    </Awaited>
  );
}

/** @param {{role: string, label: string, isOptional: boolean}} props */
function Search({ role, label, isOptional }) {
  const [typed, setTyped] = useState("");
  const words = useSettled(typed.trim());
  const box = useRef(/** @type {HTMLDivElement | null} */ (null));
  const onKeyDown = async (/** @type {KeyboardEvent} */ event) => {
    const stops = /** @type {HTMLElement[]} */
      ([...box.current?.querySelectorAll("[type=search], .suggestions button") ?? []]);
    const place = stops.indexOf(/** @type {HTMLElement} */ (event.target));
    if (event.key === "ArrowDown" || event.key === "ArrowUp") {
      event.preventDefault();
      stops[place + (event.key === "ArrowDown" ? 1 : -1)]?.focus();
    } else if (event.key === "Enter" && place === 0 && typed.trim()) {
      const request = { words: typed, page_size: 1, prefer_whole_name: true };
      const found = await call("Catalog/ListTracks", request).catch(() => ({ tracks: [] }));
      if (found.tracks[0]) amend(inRole(role, { track: found.tracks[0] }));
    }
  };
  return (
    <div ref={box} onKeyDown={onKeyDown}>
      <div class="line">
        <input id={`pick-${role}`} type="search" placeholder="Find a track" aria-label={label}
          autocomplete="off" value={typed}
          onInput={(event) => setTyped(event.currentTarget.value)} />
        <FileChooser kind="button" role={role}><Icon name="upload" />File</FileChooser>
      </div>
      {(words || !isOptional) && <Suggestions key={words} role={role} words={words} />}
    </div>
  );
}

/**
 * The song that the address gives `role`, which is null if it gives none.
 * @param {string} role
 */
export function useSong(role) {
  const { parameters } = address.value;
  return useAnswer(holderOf(parameters, role), async () => await songAt(parameters, role) ?? null);
}

/**
 * A file that is dropped on it takes its role.
 * @param {{role: string, label: string, song: Answer<Song | null>, isOptional?: boolean}} props
 *   An optional one suggests nothing until something is typed.
 */
export function Picker({ role, label, song: { value, error }, isOptional = false }) {
  const isFree = !holderOf(address.value.parameters, role);
  return (
    <section class="picker card" data-role={role}>
      <h2>{label}</h2>
      {Boolean(error) &&
        <p class="refusal" role="alert">{reasonOf(error)} {wordingOf(error).remedy}</p>}
      {value && (
        <SongLine song={value}>
          <IconButton name="close" label="Choose another" onClick={() => amend(inRole(role))} />
        </SongLine>
      )}
      {(isFree || Boolean(error)) && <Search role={role} label={label} isOptional={isOptional} />}
    </section>
  );
}
