ALTER TABLE sessions ADD COLUMN scenario_folder TEXT NOT NULL DEFAULT '';
ALTER TABLE sessions ADD COLUMN condition TEXT;
ALTER TABLE sessions ADD COLUMN layout INTEGER NOT NULL DEFAULT 0;  -- of sides and keys
ALTER TABLE sessions ADD COLUMN practice TEXT;                      -- JSON, like schedule
ALTER TABLE sessions ADD COLUMN declined INTEGER NOT NULL DEFAULT 0;  -- consent was withheld
ALTER TABLE steps ADD COLUMN confidence INTEGER;
ALTER TABLE steps ADD COLUMN outcome_onset REAL;

-- A stretch of a session in one run of the program. Times are in seconds.
CREATE TABLE sittings (
  session_id INTEGER NOT NULL REFERENCES sessions ON DELETE CASCADE,
  sitting INTEGER NOT NULL,
  started TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%fZ')),
  program_version TEXT NOT NULL,
  steps_before INTEGER NOT NULL,
  skip_intro INTEGER NOT NULL,
  renderer TEXT NOT NULL,
  reported_hz REAL,
  vsync INTEGER NOT NULL,
  period REAL NOT NULL,
  frame_jitter REAL NOT NULL,
  usual_poll REAL NOT NULL,
  longest_poll REAL NOT NULL,
  PRIMARY KEY (session_id, sitting)
) WITHOUT ROWID;

CREATE TABLE events (
  session_id INTEGER NOT NULL REFERENCES sessions ON DELETE CASCADE,
  event INTEGER NOT NULL,         -- from 1, in the order handled
  sitting INTEGER NOT NULL,
  microseconds INTEGER NOT NULL,  -- since the session began
  kind TEXT NOT NULL,
  text TEXT NOT NULL,
  number INTEGER NOT NULL,
  PRIMARY KEY (session_id, event)
) WITHOUT ROWID;

-- Answers outside the real trials.
CREATE TABLE responses (
  session_id INTEGER NOT NULL REFERENCES sessions ON DELETE CASCADE,
  part TEXT NOT NULL,
  item TEXT NOT NULL,
  answer TEXT,
  correct INTEGER,
  onset REAL,
  rt REAL
);
CREATE INDEX responses_of_session ON responses (session_id);

CREATE TABLE notes (
  session_id INTEGER NOT NULL REFERENCES sessions ON DELETE CASCADE,
  written TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%fZ')),
  kind TEXT NOT NULL CHECK (kind IN ('note', 'warning')),
  text TEXT NOT NULL
);
CREATE INDEX notes_of_session ON notes (session_id);

-- The random uids of erased sessions, so that merging an older copy does not bring them back.
CREATE TABLE withdrawn (uid TEXT PRIMARY KEY) WITHOUT ROWID;

DROP VIEW trials;
CREATE VIEW trials AS
SELECT subject, number AS session, step AS trial, probe, answer, cue, choice, reward, ticket, rt,
       reward_scale, kind, arms, choice_trial, location, visit, side, key, onset, target,
       choice_trial - target AS lag, interrupted, score,
       mean_1, mean_2, mean_3, mean_4, mean_5, mean_6, mean_7, mean_8, mean_9,
       confidence, outcome_onset, condition
FROM sessions JOIN steps ON session_id = id
ORDER BY id, step;

CREATE VIEW answers AS
SELECT subject, number AS session, kind, condition, part, item, answer, correct, onset, rt
FROM sessions JOIN responses ON session_id = id
ORDER BY id, responses.rowid;
