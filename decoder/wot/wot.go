// Package wot reads World of Tanks replays, from 2012 on. It needs no table for
// a client's version: see docs/wot.md.
package wot

import (
	"io"

	"hindsight/decoder/timeline"
	"hindsight/decoder/wot/internal/container"
	"hindsight/decoder/wot/internal/demo"
	"hindsight/decoder/wot/internal/writer"
)

// The names of what is attached to a recording.
const (
	calibrationName = "calibration"
	resultsName     = "results"
	noResultsName   = "why no results"
	seriesName      = "series"
)

type game struct{ limits timeline.Limits }

var _ timeline.MinimapReader = game{}

// New returns the game. It is also a timeline.MinimapReader.
func New(limits timeline.Limits) timeline.Game { return game{limits} }

func (game) Traits() timeline.Traits {
	return timeline.Traits{
		ID: "wot", Name: "World of Tanks", Revision: 5,
		Extensions: []string{".wotreplay", ".mtreplay"}, SharedMaps: true,
		Unfinished: "temp.wotreplay", UnfinishedPattern: `^temp\d{0,2}\.(wot|mt)replay$`,
	}
}

func (game) Recognise(head []byte) (bool, error) { return container.Recognise(head) }

func (game) Views() map[string]timeline.View {
	return map[string]timeline.View{resultsName: resultsView, seriesName: timeline.DocumentView(seriesName)}
}

func (game) WriteDemo(w io.Writer) error {
	_, err := w.Write(demo.Record(writer.Dialect{}).Bytes())
	return err
}

// WriteDemoFrom writes the demo's battle as another of its players recorded it.
func (game) WriteDemoFrom(seat int, w io.Writer) error {
	if seat < 0 || seat >= demo.Seats {
		return timeline.Refuse(timeline.ErrInvalid, "seat is %d, and must be from 0 to %d.", seat, demo.Seats-1)
	}
	_, err := w.Write(demo.RecordFrom(seat, writer.Dialect{}).Bytes())
	return err
}
