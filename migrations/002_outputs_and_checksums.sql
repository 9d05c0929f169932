-- A migration only adds tables and triggers. A catalogue that cannot be written gets them as
-- temporary ones, each time that it is opened, so there must be no work for each track here.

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
