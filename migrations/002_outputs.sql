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
