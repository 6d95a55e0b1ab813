package timeline

// Limits bound what one file may ask of a decoder. Each has a flag, which a
// refusal names.
type Limits struct {
	Inflated int64 // --max-inflated: bytes held in memory at once, such as a whole stream or one record
	Streamed int64 // --max-streamed: bytes inflated in all, by a decoder that streams
	Packets  int   // --max-packets
	Clock    Time  // --max-clock: the largest t
	Nesting  int   // --max-nesting: levels in a pickle or a patch
	List     int   // --max-list: elements in one list, or values in one pickle
}

// DefaultLimits lie well above any real file.
func DefaultLimits() Limits {
	return Limits{
		Inflated: 256 << 20,
		Streamed: 16 << 30,
		Packets:  5_000_000,
		Clock:    24 * 60 * 60 * Second,
		Nesting:  64,
		List:     1 << 20,
	}
}
