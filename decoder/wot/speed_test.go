//go:build unix

package wot

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"io"
	"runtime"
	"syscall"
	"testing"
	"time"

	"golang.org/x/crypto/blowfish" //nolint:staticcheck // the game chose the cipher

	"hindsight/decoder/internal/memory"
)

// baseline only deciphers, inflates and frames, in plain Go. It returns the number of packets.
func baseline(file []byte) (int, error) {
	le := binary.LittleEndian
	rest := file[8:]
	for range le.Uint32(file[4:]) {
		rest = rest[4+le.Uint32(rest):]
	}
	size, sealed := le.Uint32(rest), rest[8:]
	cipher, err := blowfish.NewCipher([]byte("\xDE\x72\xBE\xA0\xDE\x04\xBE\xB1\xDE\xFE\xBE\xEF\xDE\xAD\xBE\xEF"))
	if err != nil {
		return 0, err
	}
	plain := make([]byte, len(sealed))
	var previous uint64
	for at := 0; at+8 <= len(sealed); at += 8 {
		cipher.Decrypt(plain[at:], sealed[at:])
		previous ^= le.Uint64(plain[at:])
		le.PutUint64(plain[at:], previous)
	}
	inflater, err := zlib.NewReader(bytes.NewReader(plain))
	if err != nil {
		return 0, err
	}
	stream := make([]byte, size)
	if _, err := io.ReadFull(inflater, stream); err != nil {
		return 0, err
	}
	count := 0
	for ; len(stream) > 0; count++ {
		stream = stream[12+le.Uint32(stream):]
	}
	return count, nil
}

// cost runs work and returns the process's CPU time for it, garbage collection
// included, and the bytes that it allocated.
func cost(work func()) (time.Duration, uint64) {
	var before, after syscall.Rusage
	var memoryBefore, memoryAfter runtime.MemStats
	runtime.ReadMemStats(&memoryBefore)
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &before) // it cannot fail for oneself
	work()
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &after)
	runtime.ReadMemStats(&memoryAfter)
	spent := after.Utime.Nano() + after.Stime.Nano() - before.Utime.Nano() - before.Stime.Nano()
	return time.Duration(spent), memoryAfter.TotalAlloc - memoryBefore.TotalAlloc
}

// BenchmarkDecode runs the baseline and the full decode in turn on every sample.
func BenchmarkDecode(b *testing.B) {
	all := allSamples(b)
	var plain, full time.Duration
	var maxAllocated uint64
	for b.Loop() {
		for _, s := range all {
			spent, _ := cost(func() {
				if count, err := baseline(s.data); err != nil || count != s.want.PacketCount {
					b.Fatal(s.name, count, err)
				}
			})
			plain += spent
			spent, allocated := cost(func() {
				if _, err := tanks.Decode(b.Context(), bytes.NewReader(s.data), memory.Discard); err != nil {
					b.Fatal(s.name, err)
				}
			})
			full, maxAllocated = full+spent, max(maxAllocated, allocated)
		}
	}
	runs := float64(b.N * len(all))
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(plain.Seconds()*1000/runs, "baseline-cpu-ms")
	b.ReportMetric(full.Seconds()*1000/runs, "decode-cpu-ms")
	b.ReportMetric(float64(full)/float64(plain), "x-baseline")
	b.ReportMetric(float64(maxAllocated)/1e6, "most-MB")
}
