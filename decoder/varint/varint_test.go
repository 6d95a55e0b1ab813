package varint_test

import (
	"encoding/binary"
	"math"
	"testing"

	"hindsight/decoder/varint"
)

func TestReadsWhatWasWritten(t *testing.T) {
	r := varint.NewReader(append(binary.AppendVarint(binary.AppendUvarint(nil, 300), math.MinInt64), "ab"...))
	if u, i, b := r.Uint(), r.Int(), r.Bytes(2); u != 300 || i != math.MinInt64 || string(b) != "ab" || r.Failed() || r.Len() != 0 {
		t.Errorf("got %d, %d, %q; failed: %t", u, i, b, r.Failed())
	}
}

func TestGivesZerosAfterAFault(t *testing.T) {
	cut, short := varint.NewReader([]byte{0x80}), varint.NewReader([]byte{1, 2})
	if cut.Uint() != 0 || !cut.Failed() {
		t.Error("a number that is cut off was read")
	}
	if short.Bytes(3) != nil || short.Uint() != 0 || !short.Failed() {
		t.Error("reading went on after too few bytes")
	}
}
