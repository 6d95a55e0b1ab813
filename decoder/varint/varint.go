// Package varint reads the runs of variable-length integers that stored chunks
// and attachments are made of.
package varint

import "encoding/binary"

// Reader reads numbers until the first fault, and zeros after it, so that a
// caller checks Failed once instead of after every read.
type Reader struct {
	data   []byte
	failed bool
}

// NewReader returns a Reader of data.
func NewReader(data []byte) Reader { return Reader{data: data} }

// Uint reads what binary.AppendUvarint wrote.
func (r *Reader) Uint() uint64 {
	value, n := binary.Uvarint(r.data)
	if n <= 0 {
		r.Fail()
		return 0
	}
	r.data = r.data[n:]
	return value
}

// Int reads what binary.AppendVarint wrote.
func (r *Reader) Int() int64 {
	zigzag := r.Uint()
	return int64(zigzag>>1) ^ -int64(zigzag&1)
}

// Bytes reads n plain bytes.
func (r *Reader) Bytes(n int) []byte {
	if n < 0 || n > len(r.data) {
		r.Fail()
		return nil
	}
	taken := r.data[:n]
	r.data = r.data[n:]
	return taken
}

// Len returns the number of unread bytes.
func (r *Reader) Len() int { return len(r.data) }

// Fail ends the reading, for a caller that finds a number out of range.
func (r *Reader) Fail() { r.data, r.failed = nil, true }

// Failed tells whether any read has failed.
func (r *Reader) Failed() bool { return r.failed }
