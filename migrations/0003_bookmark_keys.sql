-- +goose Up

-- The client chooses the key, so that a request which it repeats adds nothing.
ALTER TABLE bookmarks ADD COLUMN key TEXT;
CREATE UNIQUE INDEX bookmarks_by_key ON bookmarks (replay, key);
