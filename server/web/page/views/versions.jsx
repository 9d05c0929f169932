// Covers of a song, and tracks that share a passage with it.

import { MatchList } from "akin/page/parts/match_list.jsx";
import { SeedFrame, waitingFor } from "akin/page/parts/seed_frame.jsx";
import { Awaited, ListEnd, Notice } from "akin/page/parts/states.jsx";
import { shownCount } from "akin/page/state/address.js";
import { useAnswer } from "akin/page/state/answer.js";
import { call } from "akin/page/state/api.js";
import { narrowing } from "akin/page/state/filters.js";
import { seedAt } from "akin/page/state/seeds.js";
import { withSongs } from "akin/page/state/songs.js";
import { counted, sentence } from "akin/phrases.js";

const step = 10;
const maxShown = 500;

/** @param {{found: Calls["Search/FindVersions"]["answer"]}} props */
function NoVersion({ found: { why_empty, seed_is_too_short, tracks_searched } }) {
  if (why_empty) return <Notice heading="Nothing was searched">{sentence(why_empty)}</Notice>;
  if (seed_is_too_short) {
    return <Notice heading="Too short to tell">Finding versions takes 10 seconds of music.</Notice>;
  }
  return (
    <Notice heading={`No version among ${counted(tracks_searched, "track")}`}>
      That is not clearance: akin misses some covers, and many short borrowings.
    </Notice>
  );
}

/** @param {ViewProps} props */
export function VersionsView({ parameters }) {
  const k = Math.min(shownCount(parameters, step), maxShown);
  const answer = useAnswer({ ...parameters, shown: "" }, async () => {
    const { seed, song } = await seedAt(parameters);
    if (Object.keys(seed).length === 0) return undefined;
    const found = await call("Search/FindVersions", { seeds: [seed], k, ...narrowing(parameters) });
    const matches = await withSongs(found.matches);
    const versions = matches.filter(({ is_version }) => is_version);
    return { song, found, versions, rest: matches.filter(({ is_version }) => !is_version) };
  }, k);
  return (
    <SeedFrame answer={answer}>
      <Awaited answer={answer} waiting={waitingFor(parameters)}>
        {(all) => all && (
          <>
            {all.versions.length === 0 ? <NoVersion found={all.found} /> : (
              <>
                <MatchList seed={all.song} matches={all.versions} />
                <ListEnd next={all.found.more_versions && k < maxShown && k + step}>
                  {all.found.more_versions ? "A filter finds more." : "No other version was found."}
                </ListEnd>
              </>
            )}
            {all.rest.length > 0 && (
              <>
                <h2 class="divider">The closest of the rest: these may be chance</h2>
                <MatchList seed={all.song} matches={all.rest} />
              </>
            )}
          </>
        )}
      </Awaited>
    </SeedFrame>
  );
}
