// Buttons that tell the catalogue whether two tracks are alike, for `akin learn`.

import { IconButton } from "akin/page/parts/icons.jsx";
import { useAnswer } from "akin/page/state/answer.js";
import { call, hasCode } from "akin/page/state/api.js";
import { reasonOf } from "akin/page/state/errors.js";
import { toast } from "akin/page/state/toast.js";
import { askForToken } from "akin/page/state/token.js";
import { counted } from "akin/phrases.js";

/**
 * Whether each track that has been judged beside this one is similar, by id. A visitor who may not
 * read judgements sees none.
 * @param {string} track_id
 */
export function useJudgements(track_id) {
  return useAnswer(track_id, async () => {
    if (!track_id) return new Map();
    const { judgements } = await call("Catalog/ListJudgements", { track_id });
    return new Map(judgements.map(({ b, similar }) => [b, similar]));
  });
}

/** @param {Calls["Catalog/AddJudgement"]["request"]} request */
async function send(request) {
  try {
    return await call("Catalog/AddJudgement", request);
  } catch (error) {
    const mayRetry = hasCode(error, "PERMISSION_DENIED") &&
      await askForToken("Judging needs the token for writing.");
    if (!mayRetry) throw error;
    return call("Catalog/AddJudgement", request);
  }
}

/**
 * Pressing a lit button withdraws its judgement.
 * @param {{a: string, b: string, judgements: Answer<Map<string, boolean>>}} props
 */
export function Thumbs({ a, b, judgements }) {
  const stored = judgements.value?.get(b);
  const judge = async (/** @type {boolean} */ similar) => {
    const withdraw = stored === similar;
    try {
      const count = (await send(withdraw ? { a, b, withdraw } : { a, b, similar })).judgements;
      toast(`${withdraw ? "Withdrawn" : "Noted"}. ` +
        `akin learn now has ${counted(count, "judgement")} to learn from.`);
    } catch (error) {
      const isReadOnly = hasCode(error, "FAILED_PRECONDITION");
      toast(`Not recorded. ${isReadOnly ? "This server is read-only." : reasonOf(error)}`);
    }
    judgements.retry();
  };
  return (
    <>
      <IconButton name="yes" label="Similar" aria-pressed={stored === true}
        onClick={() => judge(true)} />
      <IconButton name="no" label="Not similar" aria-pressed={stored === false}
        onClick={() => judge(false)} />
    </>
  );
}
