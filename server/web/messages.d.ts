// The messages of proto/akin/v1 that the modules read, in their JSON mapping. Bytes are base64.

interface Track {
  id: string;
  path: string;
  title: string;
  artist: string;
  album: string;
  genre: string;
  year: number;
  attributes: Record<string, string>;
  lyrics?: string;
  codec: string;
  bit_rate: number;
  damaged: boolean;
  duration_seconds: number;
  start_seconds: number;
  tempo_bpm: number;
  key: string;
}

interface Passage {
  seed_start_seconds: number;
  start_seconds: number;
  length_seconds: number;
  semitones: number;
  tempo_ratio: number;
}

interface Stretch {
  start_seconds: number;
  length_seconds: number;
}

interface Facet {
  name: string;
  title: string;
  unavailable: string;
  share_as_close?: number;
  odds: string;
  rarity: string;
  passage?: Passage;
  shared_words?: SharedWords;
}

interface SharedWords {
  vocabulary: number;
  phrases: { text: string; words: number }[];
}

interface Picture {
  columns: number;
  levels: string;
}

interface Portrait {
  stretch: Stretch;
  spectrogram: Picture;
  melody: string;
}

interface Audition {
  title: string;
  passage: Passage;
  played: Passage;
  a_clip: string;
  b_clip: string;
}

interface Illustrations {
  a?: Portrait;
  b?: Portrait;
  cross_similarity: Picture;
  auditions: Audition[];
  courses: { a_seconds: number[]; b_seconds: number[] }[];
}

interface CompareResponse {
  a: Track;
  b: Track;
  is_version: boolean;
  passages: Passage[];
  tracks_allowed_for: string;
  headline: string;
  explanation: string;
  facets: Facet[];
  reference: { description: string };
  a_part: Stretch;
  b_part: Stretch;
  akin_version: string;
  /** Absent unless the request had `illustrate`. */
  illustrations: Illustrations;
}

interface GetStylesResponse {
  styles: string[];
  accuracy: number;
  accuracy_by_artist?: number;
  confusion: { values: number[] }[];
  similarity: { values: number[] }[];
  by: "SOUND" | "LYRICS";
  songs: number;
  chance: number;
  styles_left_out: number;
}

type Verdict =
  "VERDICT_UNSPECIFIED" | "NOTHING_FOUND" | "POSSIBLY_RELATED" | "SHARED_PASSAGE" | "SAME_MUSIC";

interface Match {
  track: Track;
  score: number;
  verdict: Verdict;
  is_version: boolean;
  passages: Passage[];
}

interface Preview {
  unavailable: string;
  ticket: string;
  highlight: Stretch;
  analysed: Stretch;
  loudness: number[];
  pitch_classes: number[];
}

interface MapPoint {
  id: string;
  x: number;
  y: number;
  genre: string;
}

interface GetMapResponse {
  model_id: string;
  sample: MapPoint[];
  seeds: MapPoint[];
  tracks: number;
  explained_variance: number[];
}

interface MakePlaylistResponse {
  tracks: Track[];
  m3u: string;
}

interface Status {
  tracks: number;
}

/** What each call answers. */
interface Answers {
  "Catalog/AddJudgement": { judgements: number };
  "Catalog/GetPreviews": { previews: Preview[] };
  "Catalog/GetStatus": Status;
  "Catalog/GetTrack": Track;
  "Catalog/ListTracks": { tracks: Track[]; next_page_token: string };
  "Search/Compare": CompareResponse;
  "Search/FindSimilar": { matches: Match[] };
  "Search/FindVersions": { matches: Match[]; tracks_searched: number; more_versions: boolean };
  "Search/GetMap": GetMapResponse;
  "Search/GetStyles": GetStylesResponse;
  "Search/MakePlaylist": MakePlaylistResponse;
}
