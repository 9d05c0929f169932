// Two songs to choose, and the same comparison that `akin compare --html` writes.

import { useState } from "preact/hooks";
import { comparisonView } from "akin/comparison.js";
import { Icon } from "akin/page/parts/icons.jsx";
import { Picker, useSong } from "akin/page/parts/picker.jsx";
import { Awaited, Drawn } from "akin/page/parts/states.jsx";
import { useAnswer, useTitle } from "akin/page/state/answer.js";
import { call, hasCode } from "akin/page/state/api.js";
import { reasonOf } from "akin/page/state/errors.js";
import { keyOf } from "akin/page/state/playback.js";
import { save } from "akin/page/state/saving.js";
import { seedOf } from "akin/page/state/songs.js";
import { toast } from "akin/page/state/toast.js";
import { nameOf } from "akin/phrases.js";

/** @typedef {{a: Song, b: Song}} Pair */

/** @param {Pair} pair */
async function requestFor({ a, b }) {
  return { a: await seedOf(a), b: await seedOf(b), a_name: a.file?.name, b_name: b.file?.name };
}

/** @param {Pair} pair */
function SaveButton({ a, b }) {
  const [isBusy, setBusy] = useState(false);
  const write = async () => {
    setBusy(true);
    try {
      const request = { ...await requestFor({ a, b }), write_report: true };
      const { report = "" } = await call("Search/Compare", request);
      save(`${nameOf(a.track)} and ${nameOf(b.track)}.html`, report);
    } catch (error) {
      toast(`Not saved. ${reasonOf(error)}`);
    }
    setBusy(false);
  };
  return <button disabled={isBusy} onClick={write}><Icon name="download" />Save the report</button>;
}

/** @param {Pair} pair */
function Comparison({ a, b }) {
  const answer = useAnswer([keyOf(a), keyOf(b)], async () => {
    const request = await requestFor({ a, b });
    return call("Search/Compare", { ...request, illustrate: true }).catch((error) => {
      if (!hasCode(error, "PERMISSION_DENIED")) throw error;
      return call("Search/Compare", request);
    });
  });
  return (
    <Awaited answer={answer} waiting="Listening closely to both…">
      {(comparison) => (
        <>
          <div class="buttons saving">
            {comparison.illustrations ? <SaveButton a={a} b={b} /> : (
              <p class="faint">
                Pictures, clips and saving need a token. The key at the top of the page takes one.
              </p>
            )}
          </div>
          <Drawn of={comparison} draw={comparisonView} />
        </>
      )}
    </Awaited>
  );
}

export function CompareView() {
  const [a, b] = [useSong("a"), useSong("b")];
  const names = [a.value, b.value].flatMap((song) => (song ? [nameOf(song.track)] : []));
  useTitle(names.length === 2 ? `Compare: ${names.join(" and ")}` : "Compare");
  return (
    <>
      <h1>Compare two songs</h1>
      <p class="intro">
        Choose any two, and see how alike they are in melody, harmony, rhythm and sound, and where.
      </p>
      <div class="pickers">
        <Picker role="a" label="Song A" song={a} />
        <Picker role="b" label="Song B" song={b} />
      </div>
      {a.value && b.value && <Comparison a={a.value} b={b.value} />}
    </>
  );
}
