// Buttons that tell the catalogue whether two tracks are alike, for `akin learn`.

import { html } from "akin/dom.js";
import { call, changeToken, hasCode } from "akin/page/api.js";
import { iconButton } from "akin/page/icons.js";
import { reasonOf, toast } from "akin/page/states.js";
import { counted } from "akin/phrases.js";

/** @type {Map<string, boolean | undefined>} What was said on this page, by pair of ids. */
const verdicts = new Map();

/** @param {object} request */
async function send(request) {
  try {
    return await call("Catalog/AddJudgement", request);
  } catch (error) {
    const mayRetry = hasCode(error, "PERMISSION_DENIED") &&
      await changeToken("Judging needs the token for writing.");
    if (!mayRetry) throw error;
    return call("Catalog/AddJudgement", request);
  }
}

/**
 * Pressing a button again withdraws its verdict.
 * @param {string} a
 * @param {string} b
 */
export function judgementButtons(a, b) {
  const pair = JSON.stringify([a, b].sort());
  const judge = async (/** @type {boolean} */ similar) => {
    const withdraw = verdicts.get(pair) === similar;
    try {
      const { judgements } = await send(withdraw ? { a, b, withdraw } : { a, b, similar });
      verdicts.set(pair, withdraw ? undefined : similar);
      show();
      toast(`${withdraw ? "Withdrawn" : "Noted"}. `, html("code", {}, "akin learn"),
        ` now has ${counted(judgements, "judgement")} to learn from.`);
    } catch (error) {
      toast(`Not recorded. ${reasonOf(error)}`);
    }
  };
  const yes = iconButton("yes", "Similar", () => judge(true));
  const no = iconButton("no", "Not similar", () => judge(false));
  const show = () => {
    yes.setAttribute("aria-pressed", `${verdicts.get(pair) === true}`);
    no.setAttribute("aria-pressed", `${verdicts.get(pair) === false}`);
  };
  show();
  return [yes, no];
}
