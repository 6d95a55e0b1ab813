package container

import (
	"bufio"
	"bytes"
	"io"

	"github.com/klauspost/compress/gzip"
	"github.com/ulikunitz/xz"

	"hindsight/decoder/timeline"
)

const bufferSize = 256 << 10

// inflate undoes a file's compression, if it has any, and names it.
func inflate(file io.Reader) (inflated io.Reader, compression string, err error) {
	buffered := bufio.NewReaderSize(file, bufferSize)
	magic, _ := buffered.Peek(6) // a shorter file is not compressed
	switch {
	case bytes.HasPrefix(magic, []byte("\x1f\x8b")):
		inflated, err = gzip.NewReader(buffered)
		return inflated, "gzip", err
	case bytes.HasPrefix(magic, []byte("\xfd7zXZ\x00")):
		inflated, err = xz.NewReader(buffered)
		return inflated, "xz", err
	}
	return buffered, "", nil
}

// source remembers a failure to read the file, which is no fault of its content.
type source struct {
	io.Reader
	failure error
}

func (s *source) Read(p []byte) (int, error) {
	n, err := s.Reader.Read(p)
	if err != nil && err != io.EOF {
		s.failure = err
	}
	return n, err
}

// meter refuses a stream that is too long. It also repeats the first error,
// which a look ahead would otherwise use up.
type meter struct {
	io.Reader
	read, limit int64
	err         error
}

func (m *meter) Read(p []byte) (n int, err error) {
	if m.err != nil {
		return 0, m.err
	}
	n, m.err = m.Reader.Read(p)
	if m.read += int64(n); m.read > m.limit {
		m.err = timeline.Refuse(timeline.ErrTooLarge,
			"The recording inflates to more than %d bytes. Raise --max-streamed to read it.", m.limit)
	}
	return n, m.err
}
