// The API gives times in a track's file. People count from the start of the track, which is later
// for one that a cue sheet cuts out of an album.

/**
 * @param {Track} track
 * @param {number} seconds In its file.
 */
export function secondsInto(track, seconds) {
  return Math.max(0, seconds - track.start_seconds);
}

/**
 * A copy in which every time counts from the start of its track.
 * @param {CompareResponse} inFileTimes
 */
export function inTrackTimes(inFileTimes) {
  const comparison = structuredClone(inFileTimes);
  const { a, b, illustrations } = comparison;

  /** @type {[Track, Stretch | undefined][]} */
  const stretches = [
    [a, comparison.a_part], [a, illustrations?.a?.stretch],
    [b, comparison.b_part], [b, illustrations?.b?.stretch],
  ];
  for (const [track, stretch] of stretches) {
    if (stretch) stretch.start_seconds = secondsInto(track, stretch.start_seconds);
  }

  for (const passage of [
    ...comparison.passages,
    ...comparison.facets.map((facet) => facet.passage),
    ...illustrations?.auditions.flatMap((audition) => [audition.passage, audition.played]) ?? [],
  ]) {
    if (!passage) continue;
    passage.seed_start_seconds = secondsInto(a, passage.seed_start_seconds);
    passage.start_seconds = secondsInto(b, passage.start_seconds);
  }

  for (const course of illustrations?.courses ?? []) {
    course.a_seconds = course.a_seconds.map((seconds) => secondsInto(a, seconds));
    course.b_seconds = course.b_seconds.map((seconds) => secondsInto(b, seconds));
  }
  return comparison;
}
