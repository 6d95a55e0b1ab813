package server

import (
	"bufio"
	"io"
	"log/slog"
	"net/http"
	"strings"

	"hindsight/decoder/timeline"
	"hindsight/server/internal/export"
)

var exportTypes = map[string]string{"jsonl": "application/jsonl", "csv": "text/csv; charset=utf-8", "sqlite": "application/vnd.sqlite3"}

var errNoSuchExport = timeline.Refuse(timeline.ErrNotFound,
	"There is no such export. Ask for packets, events, commands, tracks or results as .jsonl or .csv, or for replay.sqlite.")

func (s *Server) export(w http.ResponseWriter, r *http.Request, rec recording) error {
	file := pathParam(r, "file")
	name, format, _ := strings.Cut(file, ".")
	write, err := s.exporter(r, rec, name, format)
	if err != nil {
		return err
	}
	setDownloadHeaders(w, exportTypes[format], pathParam(r, "id")+"-"+file)
	response := &trackingWriter{Writer: w}
	buffered := bufio.NewWriterSize(response, 64<<10)
	if err = write(buffered); err == nil {
		err = buffered.Flush()
	}
	if err != nil && response.started {
		// Breaking the connection tells the client that the file is incomplete.
		slog.Warn("an export broke off", "path", r.URL.Path, "error", err)
		panic(http.ErrAbortHandler)
	}
	return err
}

func (s *Server) exporter(r *http.Request, rec recording, name, format string) (func(io.Writer) error, error) {
	if name == "replay" && format == "sqlite" {
		explain, err := rec.game.Explainer(r.Context(), rec)
		return func(w io.Writer) error { return rec.WriteStandalone(r.Context(), w, explain) }, err
	}
	table, err := s.table(r, rec, name)
	switch format {
	case "jsonl":
		return table.WriteJSONLines, err
	case "csv":
		return table.WriteCSV, err
	}
	return nil, errNoSuchExport
}

func (s *Server) table(r *http.Request, rec recording, name string) (table export.Table, err error) {
	ctx, p := r.Context(), newParams(r)
	switch name {
	case "packets":
		explain, err := rec.game.Explainer(ctx, rec)
		if err != nil {
			return table, err
		}
		table = export.Packets(ctx, rec.Packets(ctx, p.packetFilter()), explain)
	case "events", "commands":
		table = export.Events(rec.AllEvents(ctx, p.eventFilter(name == "commands")))
	case "tracks":
		table = export.Tracks(rec.game.Positions(ctx, rec, timeline.PacketFilter{Entity: p.integer("entity"), Span: p.span()}))
	case "results":
		replay, err := s.library.Replay(ctx, pathParam(r, "id"))
		if err != nil {
			return table, err
		}
		table = export.Results(replay.Players)
	default:
		return table, errNoSuchExport
	}
	return table, p.err
}

// trackingWriter records whether anything was written. After that, an error response
// cannot be sent.
type trackingWriter struct {
	io.Writer
	started bool
}

func (w *trackingWriter) Write(p []byte) (int, error) {
	w.started = true
	return w.Writer.Write(p)
}
