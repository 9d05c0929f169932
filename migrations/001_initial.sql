-- What is fixed or remembered for the whole catalogue. One row.
CREATE TABLE catalog (
  analysis_version INTEGER NOT NULL,
  fingerprint TEXT NOT NULL,
  excerpt_start_seconds REAL NOT NULL,
  excerpt_length_seconds REAL NOT NULL,  -- 0 for whole tracks
  auto_refit INTEGER NOT NULL DEFAULT 1,
  index_passages INTEGER NOT NULL DEFAULT 1,
  revision INTEGER NOT NULL DEFAULT 0,   -- rises with every write
  last_linked_row INTEGER NOT NULL DEFAULT 0,  -- later tracks have yet to be searched for copies
  track_count INTEGER NOT NULL DEFAULT 0
) STRICT;

-- Every file that a scan has read, as it was then. Paths are bytes: they need not be UTF-8.
CREATE TABLE files (
  file INTEGER PRIMARY KEY,
  path BLOB NOT NULL,
  replaced INTEGER NOT NULL DEFAULT 0,  -- counts up, once the path holds something else
  size INTEGER NOT NULL,
  modified_ns INTEGER NOT NULL,
  sheet_hash INTEGER NOT NULL,    -- of its entries in a cue sheet, or 0
  lyrics_hash INTEGER NOT NULL,   -- of the stamp of the lyrics file beside it, or 0
  content_hash INTEGER NOT NULL,  -- of its audio packets and its cuts
  head_hash INTEGER NOT NULL,     -- of its first packets
  skip_reason TEXT,
  UNIQUE (path, replaced)
) STRICT;
CREATE INDEX files_by_head ON files (head_hash, content_hash);
CREATE INDEX skipped_files ON files (file) WHERE skip_reason IS NOT NULL;

-- Tracks that were removed, and that scans leave out.
CREATE TABLE removals (
  file INTEGER NOT NULL REFERENCES files ON DELETE CASCADE,
  part INTEGER NOT NULL,
  start_seconds REAL NOT NULL,
  PRIMARY KEY (file, part, start_seconds)
) STRICT, WITHOUT ROWID;

-- What `--exclude` has named, and the folders at which scans have found a drive mounted.
CREATE TABLE exclusions (glob BLOB PRIMARY KEY) STRICT, WITHOUT ROWID;
CREATE TABLE mount_points (path BLOB PRIMARY KEY) STRICT, WITHOUT ROWID;

-- A row number stands for one fingerprint for ever: new audio under an old id gets a new row.
CREATE TABLE tracks (
  row INTEGER PRIMARY KEY AUTOINCREMENT,
  id TEXT NOT NULL UNIQUE,
  file INTEGER REFERENCES files,
  path_label TEXT NOT NULL,  -- of a track that has no file: never opened
  part INTEGER NOT NULL,     -- its number in a cue sheet, or 0 for a whole file
  start_seconds REAL NOT NULL,
  audio_hash INTEGER NOT NULL,
  codec TEXT NOT NULL,
  bit_rate INTEGER NOT NULL,
  damaged INTEGER NOT NULL,
  duration_seconds REAL NOT NULL,
  tempo_bpm REAL NOT NULL,
  key TEXT NOT NULL
) STRICT;
CREATE INDEX tracks_by_file ON tracks (file);
CREATE INDEX tracks_by_path_label ON tracks (path_label) WHERE path_label != '';
CREATE INDEX tracks_by_audio ON tracks (audio_hash);
CREATE INDEX tracks_by_duration ON tracks (duration_seconds);
CREATE INDEX tracks_by_tempo ON tracks (tempo_bpm);

-- What the caller gave is kept apart from the file's tags: it wins, and survives retagging.
CREATE TABLE metadata (
  row INTEGER NOT NULL REFERENCES tracks ON DELETE CASCADE,
  name TEXT NOT NULL,
  given INTEGER NOT NULL,
  value TEXT NOT NULL,
  PRIMARY KEY (row, name, given)
) STRICT, WITHOUT ROWID;

-- What filters search: each separate value of a track's metadata, and its key, case-folded.
CREATE TABLE labels (
  name TEXT NOT NULL,
  value TEXT NOT NULL,
  row INTEGER NOT NULL REFERENCES tracks ON DELETE CASCADE,
  PRIMARY KEY (name, value, row)
) STRICT, WITHOUT ROWID;
CREATE INDEX labels_by_row ON labels (row);

-- Each track's artist and title, by row.
CREATE VIRTUAL TABLE words USING fts5 (text, tokenize = 'unicode61 remove_diacritics 2');

-- The two parts of a fingerprint are read at different times, so each has its own table.
CREATE TABLE pooled_fingerprints (
  row INTEGER PRIMARY KEY REFERENCES tracks ON DELETE CASCADE,
  blocks BLOB NOT NULL
) STRICT;
CREATE TABLE harmony_fingerprints (
  row INTEGER PRIMARY KEY REFERENCES tracks ON DELETE CASCADE,
  blocks BLOB NOT NULL
) STRICT;

-- Pairs of tracks that are the same recording.
CREATE TABLE copy_links (
  shorter INTEGER NOT NULL REFERENCES tracks ON DELETE CASCADE,
  longer INTEGER NOT NULL REFERENCES tracks ON DELETE CASCADE,
  partial INTEGER NOT NULL,  -- the shorter is only part of the longer
  PRIMARY KEY (shorter, longer)
) STRICT, WITHOUT ROWID;
CREATE INDEX copy_links_by_longer ON copy_links (longer);

-- Pairs that someone has called similar, or not. The lower row is `a`.
CREATE TABLE judgements (
  a INTEGER NOT NULL REFERENCES tracks ON DELETE CASCADE,
  b INTEGER NOT NULL REFERENCES tracks ON DELETE CASCADE,
  similar INTEGER NOT NULL,
  PRIMARY KEY (a, b)
) STRICT, WITHOUT ROWID;
CREATE INDEX judgements_by_b ON judgements (b);

-- What `learn` adopted, which every later model includes. At most one row.
CREATE TABLE learning (
  sources TEXT NOT NULL,  -- one a line
  blocks BLOB NOT NULL
) STRICT;

-- The tracks that it was trained on.
CREATE TABLE trained_tracks (row INTEGER PRIMARY KEY REFERENCES tracks ON DELETE CASCADE) STRICT;

-- The current model. At most one row.
CREATE TABLE model (
  id TEXT NOT NULL,
  track_count INTEGER NOT NULL,  -- of the catalogue, when fitted
  last_row INTEGER NOT NULL,     -- likewise
  blocks BLOB NOT NULL
) STRICT;

-- The index files, built with that model from the tracks up to last_row. At most one row.
CREATE TABLE base (
  generation INTEGER NOT NULL,
  last_row INTEGER NOT NULL,
  seals BLOB NOT NULL
) STRICT;

-- Tracks that are gone, but may still be in the index files.
CREATE TABLE removed_rows (row INTEGER PRIMARY KEY) STRICT;

CREATE TRIGGER track_removed AFTER DELETE ON tracks BEGIN
  UPDATE catalog SET track_count = track_count - 1;
  INSERT INTO removed_rows VALUES (old.row);
  DELETE FROM words WHERE rowid = old.row;
END;
