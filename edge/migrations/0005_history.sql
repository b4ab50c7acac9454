-- The key of the execution's branch, which is empty if it names none. The server fills in those of the older rows.
ALTER TABLE executions ADD COLUMN branch_key TEXT;
DROP INDEX executions_without_keys;
CREATE INDEX executions_without_keys ON executions (id) WHERE branch_key IS NULL;
CREATE INDEX executions_by_branch
  ON executions (name_key, environment_key, device_key, branch_key, started_at, published_at, id)
  WHERE status != 'running';

-- The clean-up has yet to make its row in `history`.
ALTER TABLE executions ADD COLUMN needs_history INTEGER NOT NULL DEFAULT 1;
CREATE INDEX executions_without_history ON executions (started_at) WHERE needs_history;

-- The results of a finished execution in the core's compact text, made from its stored report. `test_list` is the hash of
-- its tests' ids. `results` is last, so that reading the other columns does not go through it.
CREATE TABLE history (
  execution TEXT PRIMARY KEY REFERENCES executions ON DELETE CASCADE,
  test_list TEXT NOT NULL,
  failing TEXT NOT NULL,
  results BLOB NOT NULL
) STRICT;
CREATE INDEX history_by_test_list ON history (test_list);

CREATE TABLE test_lists (
  hash TEXT PRIMARY KEY,
  tests BLOB NOT NULL
) STRICT;
