CREATE TABLE sessions (
  id INTEGER PRIMARY KEY,
  uid TEXT NOT NULL UNIQUE DEFAULT (lower(hex(randomblob(16)))),  -- the same in every copy
  subject TEXT NOT NULL,
  number INTEGER NOT NULL,        -- from 1, for each subject and kind
  kind TEXT NOT NULL CHECK (kind IN ('participant', 'pilot', 'simulated')),
  started TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%fZ')),
  completed TEXT,                 -- NULL until the last trial is over
  begun INTEGER NOT NULL DEFAULT 0,  -- the last step that may have been seen
  program_version TEXT NOT NULL,
  scenario_name TEXT NOT NULL,
  scenario_sets TEXT NOT NULL,    -- a JSON list of each --set
  seed INTEGER NOT NULL,
  world_seed INTEGER NOT NULL,
  speed REAL NOT NULL,
  player TEXT,                    -- JSON: a simulated player's model and parameters
  arms INTEGER NOT NULL,
  reward_scale REAL NOT NULL,
  scenario_text TEXT NOT NULL,
  schedule TEXT NOT NULL,         -- JSON, as `proust schedule --json` prints it
  UNIQUE (subject, kind, number)
);

CREATE TABLE steps (
  session_id INTEGER NOT NULL REFERENCES sessions ON DELETE CASCADE,
  step INTEGER NOT NULL,
  choice_trial INTEGER NOT NULL,
  probe TEXT,
  answer TEXT,
  cue TEXT,
  choice INTEGER,
  reward INTEGER,
  ticket TEXT,
  rt REAL,
  score INTEGER NOT NULL,
  target INTEGER,
  location INTEGER,
  visit INTEGER,
  side TEXT,
  key TEXT,
  onset REAL,
  interrupted INTEGER NOT NULL,
  mean_1 REAL, mean_2 REAL, mean_3 REAL, mean_4 REAL, mean_5 REAL,
  mean_6 REAL, mean_7 REAL, mean_8 REAL, mean_9 REAL,
  PRIMARY KEY (session_id, step)
) WITHOUT ROWID;

CREATE VIEW trials AS
SELECT subject, number AS session, step AS trial, probe, answer, cue, choice, reward, ticket, rt,
       reward_scale, kind, arms, choice_trial, location, visit, side, key, onset, target,
       choice_trial - target AS lag, interrupted, score,
       mean_1, mean_2, mean_3, mean_4, mean_5, mean_6, mean_7, mean_8, mean_9
FROM sessions JOIN steps ON session_id = id
ORDER BY id, step;
