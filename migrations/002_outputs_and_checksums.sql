-- A catalogue that cannot be written gets these tables and triggers as temporary ones, each time
-- that it is opened. So there is no work for each track here, except in the last section.

-- The outputs that tracks' fingerprints hold, each in a table named KEY_fingerprints. The program
-- makes that table, and a trigger like those below, when it stores the output's first value.
CREATE TABLE outputs (
  key TEXT PRIMARY KEY,
  track_count INTEGER NOT NULL  -- of the tracks that have it
) STRICT, WITHOUT ROWID;

INSERT INTO outputs SELECT 'pooled', track_count FROM catalog;
INSERT INTO outputs SELECT 'harmony', track_count FROM catalog;

CREATE TRIGGER pooled_removed AFTER DELETE ON pooled_fingerprints BEGIN
  UPDATE outputs SET track_count = track_count - 1 WHERE key = 'pooled';
END;

CREATE TRIGGER harmony_removed AFTER DELETE ON harmony_fingerprints BEGIN
  UPDATE outputs SET track_count = track_count - 1 WHERE key = 'harmony';
END;

-- Checksums of every other table: see docs/formats.md. The program fills them as it migrates.
CREATE TABLE track_checksums (
  row INTEGER PRIMARY KEY REFERENCES tracks ON DELETE CASCADE,
  checksum INTEGER NOT NULL
) STRICT;

CREATE TABLE table_checksums (
  name TEXT PRIMARY KEY,
  checksum INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

-- Files that scans leave out because an upload took the id of their track.
CREATE TABLE displaced_files (
  file INTEGER PRIMARY KEY REFERENCES files ON DELETE CASCADE,
  id TEXT NOT NULL
) STRICT;

-- The pretrained network, whose weights are in network.onnx. At most one row. What it hears in a
-- track is put into words in `metadata`, where `given` is -1.
CREATE TABLE pretrained_network (
  manifest TEXT NOT NULL,
  fitted_tracks INTEGER NOT NULL  -- how many had its output when the model was fitted
) STRICT;

-- Index files that the catalogue does without. The only name is 'landmarks': the passage index has
-- a column in `catalog`.
CREATE TABLE disabled_indexes (
  name TEXT PRIMARY KEY
) STRICT, WITHOUT ROWID;

-- Files that the last scan of their folder found to be gone.
CREATE TABLE missing_files (
  file INTEGER PRIMARY KEY REFERENCES files ON DELETE CASCADE
) STRICT;

-- How often a track's metadata has been changed. One row.
CREATE TABLE metadata_edits (edits INTEGER NOT NULL) STRICT;
INSERT INTO metadata_edits VALUES (0);

-- On disk only. Names and filter values are folded in a new way, so the program fills these again.
DELETE FROM labels;
DROP TABLE words;
CREATE VIRTUAL TABLE words USING fts5 (text, tokenize = 'ascii', prefix = '1 2 3 4 5 6');
