// The opening view: the catalogue's tracks, or the tracks, artists and albums that have some words.

import { Icon } from "akin/page/parts/icons.jsx";
import { FileChooser } from "akin/page/parts/inputs.jsx";
import { Awaited, ListEnd, Notice } from "akin/page/parts/states.jsx";
import { TrackList } from "akin/page/parts/track_list.jsx";
import { linkTo, shownCount } from "akin/page/state/address.js";
import { useAnswer, useTitle } from "akin/page/state/answer.js";
import { call } from "akin/page/state/api.js";
import { songsOf } from "akin/page/state/songs.js";
import { counted } from "akin/phrases.js";

const step = 50;

/** The most that one call lists. */
const maxShown = 1000;

const namesOffered = 6;

/** @param {{status: Status}} props */
function Welcome({ status }) {
  return (
    <header class="welcome">
      <div>
        <h1>What sounds <em>like this?</em></h1>
        <p>
          akin has listened to {counted(status.tracks, "track")}. Choose one to hear its kin, found
          from the sound alone.
        </p>
      </div>
      <FileChooser kind="drop">
        <Icon name="upload" /><strong>Or drop in a song</strong>
        <span>Any format. The server does not keep it.</span>
      </FileChooser>
    </header>
  );
}

/**
 * The artists and albums that have `words`, and the words as a description of a sound.
 * @param {{words: string, status: Status}} props
 */
function OtherSeeds({ words, status }) {
  const { value: names = [] } = useAnswer(words, async () => {
    const lists = await Promise.all(["artist", "album"].map(async (column) => {
      const request = { column, prefix: words, page_size: namesOffered };
      const { values } = await call("Catalog/ListValues", request);
      return values.map(({ value }) => ({ kind: column, name: value }));
    }));
    return lists.flat();
  });
  return (
    <nav class="buttons names" aria-label="Artists and albums">
      {names.map(({ kind, name }) => (
        <a class="button" href={linkTo("similar", { [`seed_${kind}`]: name })}>
          <small>{kind}</small><bdi>{name}</bdi>
        </a>
      ))}
      {status.pretrained && (
        <a class="button" href={linkTo("similar", { seed_text: words })}>
          <small>Music that sounds</small><bdi>{words}</bdi>
        </a>
      )}
    </nav>
  );
}

/** @param {ViewProps} props */
export function TracksView({ parameters, status }) {
  const words = parameters.q ?? "";
  const page_size = Math.min(shownCount(parameters, step), maxShown);
  useTitle(words);
  const answer = useAnswer(words, async () => {
    const page = await call("Catalog/ListTracks", { words, page_size });
    return { songs: await songsOf(page.tracks), goesOn: page.next_page_token !== "" };
  }, [page_size, Math.min(status.tracks, page_size + 1)]);
  return (
    <>
      {words ? <h1>Named “<bdi>{words}</bdi>”</h1> : <Welcome status={status} />}
      {words && <OtherSeeds words={words} status={status} />}
      <Awaited answer={answer} waiting="Reading the catalogue…">
        {({ songs, goesOn }) => songs.length === 0 ? (
          <Notice heading="No track has that name">
            Each word must start a word of the artist or the title. Try fewer, or drop the song's
            file on this page.
          </Notice>
        ) : (
          <>
            <TrackList entries={songs.map((song) => ({ song }))} />
            <ListEnd next={goesOn && page_size < maxShown && page_size + step}>
              {goesOn ? "There are more: find them by name." : "That is all of them."}
            </ListEnd>
          </>
        )}
      </Awaited>
    </>
  );
}
