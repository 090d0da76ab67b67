-- An imported session has no scenario, seeds or schedule.
ALTER TABLE sessions ADD COLUMN is_imported INTEGER NOT NULL DEFAULT 0;
ALTER TABLE sessions ADD COLUMN label TEXT;  -- what its file calls it, if that is not its number

-- The rows of imported sessions. A column with no type holds a number or text, as the file had it.
CREATE TABLE imported (
  session_id INTEGER NOT NULL REFERENCES sessions ON DELETE CASCADE,
  step INTEGER NOT NULL,
  trial, probe TEXT, answer TEXT, cue TEXT, choice, reward, ticket TEXT, rt REAL,
  reward_scale REAL, arms, choice_trial, location, visit, side TEXT, key TEXT, onset, target,
  lag, interrupted, score,
  mean_1, mean_2, mean_3, mean_4, mean_5, mean_6, mean_7, mean_8, mean_9,
  confidence, outcome_onset, condition TEXT,
  other TEXT,  -- a JSON object of the file's remaining columns
  PRIMARY KEY (session_id, step)
) WITHOUT ROWID;

DROP VIEW trials;
CREATE VIEW trials AS
SELECT * FROM (
  SELECT subject, number AS session, step AS trial, probe, answer, cue, choice, reward, ticket, rt,
         reward_scale, kind, arms, choice_trial, location, visit, side, key, onset, target,
         choice_trial - target AS lag, interrupted, score,
         mean_1, mean_2, mean_3, mean_4, mean_5, mean_6, mean_7, mean_8, mean_9,
         confidence, outcome_onset, condition, NULL AS other
  FROM sessions JOIN steps ON session_id = id
  ORDER BY id, step)
UNION ALL
SELECT * FROM (
  SELECT subject, ifnull(label, number), trial, probe, answer, cue, choice, reward, ticket, rt,
         imported.reward_scale, kind, imported.arms, choice_trial, location, visit, side, key, onset,
         target, lag, interrupted, score,
         mean_1, mean_2, mean_3, mean_4, mean_5, mean_6, mean_7, mean_8, mean_9,
         confidence, outcome_onset, imported.condition, other
  FROM sessions JOIN imported ON session_id = id
  ORDER BY id, step);
