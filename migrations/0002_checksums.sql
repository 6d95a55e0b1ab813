-- +goose Up

-- A checksum is a CRC-32C over a row's values (see store/checksum.go). Rows that
-- were stored before this migration have NULL.
ALTER TABLE packet_chunks ADD COLUMN labels_checksum INTEGER;
ALTER TABLE packet_chunks ADD COLUMN payloads_checksum INTEGER;
ALTER TABLE frame_chunks ADD COLUMN checksum INTEGER;
ALTER TABLE attachments ADD COLUMN checksum INTEGER;
ALTER TABLE events ADD COLUMN checksum INTEGER;
ALTER TABLE commands ADD COLUMN checksum INTEGER;
ALTER TABLE map_pictures ADD COLUMN checksum INTEGER;

-- In the table, labels_checksum lies behind the payloads. The index lets a filter
-- read it without passing them.
DROP INDEX packet_chunks_in_order;
CREATE INDEX packet_chunks_in_order ON packet_chunks (decoding, last_seq, from_t, to_t, labels_checksum);

-- How much a decoding wrote, so that a lost row is noticed.
ALTER TABLE decodings ADD COLUMN packet_total INTEGER;
ALTER TABLE decodings ADD COLUMN frame_chunk_total INTEGER;
ALTER TABLE decodings ADD COLUMN attachment_total INTEGER;
ALTER TABLE decodings ADD COLUMN event_total INTEGER; -- with the commands

CREATE INDEX replays_being_decoded ON replays (game) WHERE status = 'decoding';
