// Groups of the same recording, with the copy to keep first.

import { Awaited, ListEnd, Notice } from "akin/page/parts/states.jsx";
import { TrackList } from "akin/page/parts/track_list.jsx";
import { shownCount } from "akin/page/state/address.js";
import { useAnswer, useTitle } from "akin/page/state/answer.js";
import { call } from "akin/page/state/api.js";
import { audio, isCurrent } from "akin/page/state/playback.js";
import { songsOf } from "akin/page/state/songs.js";
import { formatOf } from "akin/phrases.js";

const step = 20;

/** @param {number} count */
async function firstGroups(count) {
  const groups = [];
  let page_token = "";
  do {
    const page = await call("Search/ListDuplicates", { page_token });
    groups.push(...page.groups.map(({ tracks }) => tracks));
    page_token = page.next_page_token;
  } while (page_token && groups.length <= count);
  const shown = groups.slice(0, count);
  const songs = await songsOf(shown.flat());
  const goesOn = groups.length > count;
  return { groups: shown.map(({ length }) => songs.splice(0, length)), goesOn };
}

/** @param {{copies: Catalogued[]}} props */
function Copies({ copies }) {
  const entries = copies.map((song, place) => {
    const { damaged, partial, extra, path } = song.track;
    const marks = [damaged && "Damaged", partial && "Incomplete", extra && "Has extra audio"];
    const note = (
      <span class="passage">
        {place === 0 && <b class="best">Best copy</b>}
        {marks.filter(Boolean).map((mark) => <b>{mark}</b>)}
        {formatOf(song.track)}
        <bdi class="path">{path}</bdi>
      </span>
    );
    return { song, note };
  });
  const sameMoment = () => (copies.some(isCurrent) && !audio.ended ? audio.currentTime : undefined);
  return (
    <section class="card copies"><TrackList entries={entries} startAt={sameMoment} /></section>
  );
}

/** @param {ViewProps} props */
export function DuplicatesView({ parameters }) {
  useTitle("Duplicates");
  const count = shownCount(parameters, step);
  const answer = useAnswer("duplicates", () => firstGroups(count), count);
  return (
    <>
      <h1>Duplicates</h1>
      <p class="intro">
        While one copy plays, press another to go on from the same time in that one.
      </p>
      <Awaited answer={answer} waiting="Gathering the copies…">
        {({ groups, goesOn }) => groups.length === 0 ?
          <Notice heading="No duplicates">No recording was found twice.</Notice> : (
            <>
              {groups.map((copies) => <Copies copies={copies} />)}
              <ListEnd next={goesOn && count + step}>That is every group.</ListEnd>
            </>
          )}
      </Awaited>
    </>
  );
}
