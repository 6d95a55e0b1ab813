package patch

import "encoding/binary"

// Writer builds a patch. It checks nothing. A value is a string, a sized number, a
// bool, or bytes that are encoded already.
type Writer []byte

// Pop returns to the parent.
func (w *Writer) Pop() { *w = append(*w, byte(pop)) }

// Assign sets a field.
func (w *Writer) Assign(field uint8, value any) { w.start(assignField, field).value(value) }

// Push enters a child.
func (w *Writer) Push(field uint8) { w.start(pushField, field) }

// Create makes a child and enters it.
func (w *Writer) Create(field, model uint8) { w.start(createField, field).model(model) }

// AssignKey sets an element.
func (w *Writer) AssignKey(field uint8, key int32, value any) {
	w.start(assignKey, field).key(key).value(value)
}

// PushKey enters an element.
func (w *Writer) PushKey(field uint8, key int32) { w.start(pushKey, field).key(key) }

// CreateKey makes an element and enters it.
func (w *Writer) CreateKey(field, model uint8, key int32) {
	w.start(createKey, field).model(model).key(key)
}

// ResetKey drops an element.
func (w *Writer) ResetKey(field uint8, key int32) { w.start(resetKey, field).key(key) }

// Resize sets a list's length.
func (w *Writer) Resize(field uint8, length int) { w.start(resize, field).key(int32(length)) }

func (w *Writer) start(a action, field uint8) *Writer {
	*w = append(*w, byte(a), field)
	return w
}

func (w *Writer) model(model uint8) *Writer {
	*w = append(*w, model)
	return w
}

func (w *Writer) key(key int32) *Writer {
	*w = le.AppendUint32(*w, uint32(key))
	return w
}

func (w *Writer) raw(value []byte) { *w = append(*w, value...) }

func (w *Writer) value(value any) {
	if s, isText := value.(string); isText {
		w.key(int32(len(s))).raw([]byte(s))
		return
	}
	encoded, err := binary.Append(*w, le, value)
	if err != nil {
		panic(err) // a type with no fixed size is the caller's mistake
	}
	*w = encoded
}
