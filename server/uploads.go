package server

import (
	"bytes"
	"errors"
	"io"
	"net/http"
	"time"

	"hindsight/decoder/timeline"
	"hindsight/server/internal/ingest"
	"hindsight/store"
)

const (
	// patience is how long an upload waits for its decoding before it gets 202.
	patience = 3 * time.Second
	// formOverhead allows for a multipart body's boundaries and headers.
	formOverhead = 64 << 10
)

func (s *Server) upload(w http.ResponseWriter, r *http.Request) error {
	if err := s.queue.CheckSize(r.ContentLength - formOverhead); err != nil {
		return err
	}
	form, err := r.MultipartReader()
	if errors.Is(err, http.ErrNotMultipart) {
		return s.add(w, r, r.URL.Query().Get("name"), r.Body)
	}
	for err == nil {
		part, partErr := form.NextPart()
		if err = partErr; err == nil && part.FormName() == "file" {
			return s.add(w, r, part.FileName(), wholePart{part})
		}
	}
	return timeline.Refuse(timeline.ErrInvalid, `The form has no field "file". Send the replay in that field, or as the whole body.`)
}

// wholePart blames the client for a form that ends inside its file.
type wholePart struct{ io.Reader }

func (p wholePart) Read(buffer []byte) (int, error) {
	n, err := p.Reader.Read(buffer)
	if errors.Is(err, io.ErrUnexpectedEOF) {
		err = errBrokenOff
	}
	return n, err
}

func (s *Server) uploadDemo(w http.ResponseWriter, r *http.Request) error {
	game, err := s.games.Find(pathParam(r, "game"))
	if err != nil {
		return err
	}
	var file bytes.Buffer
	if err := game.WriteDemo(&file); err != nil {
		return err
	}
	return s.add(w, r, "simulated-demo"+game.Traits().Extensions[0], &file)
}

func (s *Server) add(w http.ResponseWriter, r *http.Request, name string, file io.Reader) error {
	replay, added, err := s.queue.Add(r.Context(), ingest.Upload{Name: name, File: file, Patience: patience})
	if err != nil {
		return err
	}
	status := http.StatusCreated
	if !added {
		status = http.StatusOK
	} else if replay.Status == store.Decoding {
		status = http.StatusAccepted
	}
	w.Header().Set("Location", "/api/v1/replays/"+replay.ID)
	return writeJSON(w, status, s.present(replay))
}
