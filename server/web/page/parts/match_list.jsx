// The matches of a seed, with what each shares with it.

import { Icon } from "akin/page/parts/icons.jsx";
import { Thumbs, useJudgements } from "akin/page/parts/judgement.jsx";
import { PlayFrom } from "akin/page/parts/player.jsx";
import { TrackList } from "akin/page/parts/track_list.jsx";
import { address, linkTo } from "akin/page/state/address.js";
import { cueOf } from "akin/page/state/playback.js";
import { albumSeed } from "akin/page/state/seeds.js";
import { inRole } from "akin/page/state/songs.js";
import { counted, differenceOf, nameOf, stretchesOf, timeRange } from "akin/phrases.js";

/** @typedef {Match & {song: Catalogued}} Found */

/** @type {Partial<Record<Match["verdict"], string>>} */
const verdicts = {
  SAME_MUSIC: "Same music",
  SHARED_PASSAGE: "Shared passage",
  POSSIBLY_RELATED: "Possibly related",
};

/**
 * Plays a stretch of a song's file, and gives its times within the track.
 * @param {{song: Song, stretch: Stretch, children: Children}} props
 */
export function PlayStretch({ song, stretch, children }) {
  const cue = cueOf(song, stretch);
  const times = timeRange({ ...stretch, start_seconds: cue.seconds });
  return <PlayFrom cue={cue}>{times} {children}</PlayFrom>;
}

/** @param {{seed: Song, match: Found}} props */
function SharedPassage({ seed, match: { song, verdict, passages: [passage] } }) {
  if (!passage) return null;
  const { a, b } = stretchesOf(passage);
  return (
    <span class="passage">
      {verdicts[verdict] && <b class={verdict.toLowerCase()}>{verdicts[verdict]}</b>}
      <PlayStretch song={song} stretch={b}>here</PlayStretch>
      <PlayStretch song={seed} stretch={a}>in <bdi>{nameOf(seed.track)}</bdi></PlayStretch>
      {differenceOf(passage)}
    </span>
  );
}

/** @param {{match: Found, group: Group}} props */
function GroupTitle({ match, group: { name, artist, tracks } }) {
  const { group } = address.value.parameters;
  const seed = group === "ALBUM" ? albumSeed(artist, name) : { seed_artist: name };
  const href = linkTo("similar", { ...seed, group });
  const facts = [artist, counted(tracks, "track"), `nearest: ${nameOf(match.track)}`];
  return (
    <>
      <a href={href}><bdi>{name}</bdi></a>
      <span class="credit">{facts.filter(Boolean).join(" · ")}</span>
    </>
  );
}

/** @param {{seed?: Song, matches: Found[]}} props There is no `seed` unless it is one song. */
export function MatchList({ seed, matches }) {
  const judgements = useJudgements(seed?.track.id ?? "");
  const toolsFor = (/** @type {Found} */ { track, score, group }) => (
    <div class="tools">
      <span class="score" title="Score, from 0 to 1" style={{ "--score": score }}>
        {score.toFixed(2)}
      </span>
      {seed?.preview && !group && <Thumbs a={seed.track.id} b={track.id} judgements={judgements} />}
      {seed && !group && (
        <a class="round" href={linkTo("compare", { ...inRole("a", seed), b: track.id })}
          title="Compare" aria-label="Compare"><Icon name="compare" /></a>
      )}
    </div>
  );
  return (
    <TrackList entries={matches.map((match) => ({
      song: match.song,
      passage: match.passages[0],
      title: match.group && <GroupTitle match={match} group={match.group} />,
      note: seed && <SharedPassage seed={seed} match={match} />,
      tools: toolsFor(match),
    }))} />
  );
}
