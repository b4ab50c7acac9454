-- A release's list of requirements, which may come before its executions. `key` and `size` are those of its blob, and
-- `files` has the name and hash of each file that it was read from.
CREATE TABLE requirement_lists (
  release_key TEXT PRIMARY KEY,
  release TEXT NOT NULL,
  key TEXT NOT NULL,
  size INTEGER NOT NULL,
  count INTEGER NOT NULL,
  files TEXT NOT NULL,
  uploaded_at INTEGER NOT NULL,
  uploaded_by TEXT NOT NULL
) STRICT, WITHOUT ROWID;
