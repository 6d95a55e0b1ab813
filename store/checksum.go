package store

import (
	"database/sql"
	"encoding/binary"
	"hash/crc32"
)

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

// checksum is the CRC-32C of a row: of its data, and of the values that it is looked
// up by, since a wrong time or sequence number misleads as much as wrong data.
// Checksums are stored, so what goes into one can never change.
type checksum uint32

func (c checksum) bytes(data []byte) checksum {
	return checksum(crc32.Update(uint32(c), castagnoli, data))
}

func (c checksum) numbers(values ...int64) checksum {
	data := make([]byte, 0, 8*len(values))
	for _, value := range values {
		data = binary.LittleEndian.AppendUint64(data, uint64(value))
	}
	return c.bytes(data)
}

// stored returns the column's value in a row of that decoding. Mixing the decoding
// in keeps a row from passing as another replay's.
func (c checksum) stored(decoding int64) int64 { return int64(int32(c ^ checksum(decoding))) }

// matches compares with a column. A row from before checksums has NULL, and passes.
func (c checksum) matches(column sql.NullInt64, decoding int64) bool {
	return !column.Valid || column.Int64 == c.stored(decoding)
}

// totals are how much a decoding wrote. They are 0 in one from before checksums.
type totals struct{ packets, frameChunks, attachments, events int }

const totalsColumns = `packet_total, frame_chunk_total, attachment_total, event_total`

func (t *totals) columns() []any {
	return []any{optional(&t.packets), optional(&t.frameChunks), optional(&t.attachments), optional(&t.events)}
}
