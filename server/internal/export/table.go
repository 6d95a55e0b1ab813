// Package export formats packets, events, tracks and results as JSON and as CSV.
package export

import (
	"encoding/csv"
	"encoding/json"
	"io"
	"iter"
	"strings"
)

// Table is a stream of rows.
type Table struct {
	columns []string
	rows    iter.Seq2[row, error]
}

// row is marshalled for JSON Lines, and asked for its cells for CSV.
type row interface{ cells() []any }

func newTable[T any](items iter.Seq2[T, error], toRow func(T) (row, error), columns ...string) Table {
	return Table{columns, func(yield func(row, error) bool) {
		for item, err := range items {
			var r row
			if err == nil {
				r, err = toRow(item)
			}
			if !yield(r, err) {
				return
			}
		}
	}}
}

// WriteJSONLines writes one object a line.
func (t Table) WriteJSONLines(w io.Writer) error {
	encoder := json.NewEncoder(w)
	for r, err := range t.rows {
		if err == nil {
			err = encoder.Encode(r)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// WriteCSV writes a header and the rows. What is unknown is an empty cell.
func (t Table) WriteCSV(w io.Writer) error {
	out := csv.NewWriter(w)
	if err := out.Write(t.columns); err != nil {
		return err
	}
	record := make([]string, len(t.columns))
	for r, err := range t.rows {
		if err != nil {
			return err
		}
		for i, value := range r.cells() {
			if record[i], err = cell(value); err != nil {
				return err
			}
		}
		if err := out.Write(record); err != nil {
			return err
		}
	}
	out.Flush()
	return out.Error()
}

func cell(value any) (string, error) {
	if text, ok := value.(string); ok {
		// A spreadsheet would run such text as a formula; an apostrophe keeps it text.
		if start := strings.TrimLeft(text, " \n"); start != "" && strings.ContainsAny(start[:1], "=+-@\t\r") {
			return "'" + text, nil
		}
		return text, nil
	}
	data, err := json.Marshal(value)
	if string(data) == "null" {
		return "", err
	}
	return string(data), err
}
