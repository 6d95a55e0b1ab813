package memory

import "hindsight/decoder/timeline"

// Discard is a Sink that keeps nothing.
var Discard timeline.Sink = discard{}

type discard struct{}

func (discard) Packet(*timeline.Packet) error    { return nil }
func (discard) Event(timeline.Event) error       { return nil }
func (discard) Command(timeline.Event) error     { return nil }
func (discard) Frames(timeline.Chunk) error      { return nil }
func (discard) Attach(timeline.Attachment) error { return nil }
