// What sounds like a song, an artist, an album or some words.

import { Choice, choiceIn } from "akin/page/parts/inputs.jsx";
import { MatchList } from "akin/page/parts/match_list.jsx";
import { SeedFrame, waitingFor } from "akin/page/parts/seed_frame.jsx";
import { Awaited, ListEnd, Notice } from "akin/page/parts/states.jsx";
import { shownCount } from "akin/page/state/address.js";
import { useAnswer } from "akin/page/state/answer.js";
import { call } from "akin/page/state/api.js";
import { narrowing } from "akin/page/state/filters.js";
import { seedAt } from "akin/page/state/seeds.js";
import { withSongs } from "akin/page/state/songs.js";
import { sentence } from "akin/phrases.js";

const step = 25;
const maxShown = 500;

/** @type {["" | "TIMBRE" | "RHYTHM" | "HARMONY", string][]} */
const facets =
  [["", "Whole sound"], ["TIMBRE", "Timbre"], ["RHYTHM", "Rhythm"], ["HARMONY", "Harmony"]];

/** @type {["" | "ARTIST" | "ALBUM", string][]} */
const groups = [["", "Tracks"], ["ARTIST", "Artists"], ["ALBUM", "Albums"]];

/** @param {ViewProps} props */
export function SimilarView({ parameters, status }) {
  const count = Math.min(shownCount(parameters, step), maxShown);
  const answer = useAnswer({ ...parameters, shown: "" }, async () => {
    const { seed, song } = await seedAt(parameters);
    if (Object.keys(seed).length === 0) return undefined;
    const { matches, why_empty = "" } = await call("Search/FindSimilar", {
      seeds: [seed],
      k: count + 1,  // One more than is shown tells whether the list goes on.
      facet: choiceIn(parameters, "facet", facets) || "WHOLE_SOUND",
      group: choiceIn(parameters, "group", groups) || "TRACK",
      ...narrowing(parameters),
    });
    const goesOn = matches.length > count;
    return { song, matches: await withSongs(matches.slice(0, count)), goesOn, why_empty };
  }, count);
  const hasFacets = status.fingerprint === "default" && !parameters.seed_text;
  const controls = (
    <>
      <Choice name="group" label="List" options={groups} />
      {hasFacets && <Choice name="facet" label="By" options={facets} />}
    </>
  );
  return (
    <SeedFrame answer={answer} controls={controls}>
      <Awaited answer={answer} waiting={waitingFor(parameters)}>
        {(found) => !found?.matches.length ?
          <Notice heading="Nothing fits">{sentence(found?.why_empty ?? "")}</Notice> : (
            <>
              <MatchList seed={found.song} matches={found.matches} />
              <ListEnd next={found.goesOn && count < maxShown && count + step}>
                {found.goesOn ? "These are the closest. A filter finds others." : "No more fit."}
              </ListEnd>
            </>
          )}
      </Awaited>
    </SeedFrame>
  );
}
