package pickle

import (
	"strconv"

	"hindsight/decoder/timeline"
)

// span is the bytes of one value in a pickle. A dict's items are key, value, key, value.
type span struct {
	from, to int
	items    []span
	// source is the bytes that first spelt a value which this one only refers to.
	source []byte
	isMark bool
}

// findSpans follows the pickle's stack. It returns false for one that it cannot follow.
func findSpans(data []byte) (span, bool) {
	var stack []span
	memo := map[int][]byte{}
	for at := 0; at < len(data); {
		opcode := data[at]
		length, err := operandLength(opcode, data[at+1:])
		if err != nil {
			break
		}
		next := span{from: at, to: at + 1 + length}
		argument := data[at+1 : next.to]
		at = next.to
		taken, intoTop := 0, false
		switch opcode {
		case 0x80:
			continue
		case '.':
			if len(stack) != 1 {
				return span{}, false
			}
			return stack[0], true
		case 'p', 'q', 'r':
			if top := len(stack) - 1; top >= 0 {
				memo[memoKey(opcode, argument)] = data[stack[top].from:stack[top].to]
			}
			continue
		case 'g', 'h', 'j':
			next.source = memo[memoKey(opcode, argument)]
		case '(':
			next.isMark = true
		case '0', '1', '2':
			return span{}, false
		case 0x85, 0x86, 0x87:
			taken = int(opcode) - 0x84
		case 'R', 'b', 0x81:
			taken = 2
		case 'a':
			taken, intoTop = 1, true
		case 's':
			taken, intoTop = 2, true
		case 't', 'l', 'd', 'o', 'i', 'e', 'u':
			for taken = 1; taken <= len(stack) && !stack[len(stack)-taken].isMark; {
				taken++
			}
			intoTop = opcode == 'e' || opcode == 'u'
		}
		rest := len(stack) - taken
		if rest < 0 || intoTop && rest == 0 {
			break
		}
		items := stack[rest:]
		if intoTop {
			rest--
			next.from, next.items = stack[rest].from, stack[rest].items
		} else if taken > 0 {
			next.from = items[0].from
		}
		for _, item := range items {
			if !item.isMark && opcode != 'R' && opcode != 'b' && opcode != 0x81 { // an object's parts are not its items
				next.items = append(next.items, item)
			}
		}
		stack = append(stack[:rest], next)
	}
	return span{}, false
}

// Fields ties the items of a loaded pickle to their bytes in data, which starts
// at offset in its packet. A compressed pickle has no such bytes, and gives none.
func (l *Loader) Fields(data []byte, offset int, value any) []timeline.PacketField {
	const maxDepth = 4 // each level repeats the values of those below it
	var list func(whole span, value any, depth int) []timeline.PacketField
	list = func(whole span, value any, depth int) (fields []timeline.PacketField) {
		add := func(name string, s span, item any) {
			fields = append(fields, timeline.PacketField{Name: name, Offset: offset + s.from, Length: s.to - s.from, Value: item, Fields: list(s, item, depth+1)})
		}
		switch v := value.(type) {
		case []any:
			for i := 0; depth < maxDepth && len(v) == len(whole.items) && i < len(v); i++ {
				add(strconv.Itoa(i), whole.items[i], v[i])
			}
		case map[string]any:
			for i := 0; depth < maxDepth && 2*len(v) == len(whole.items) && i < len(whole.items); i += 2 {
				if name, ok := l.keyAt(data, whole.items[i]); ok {
					add(name, whole.items[i+1], v[name])
				}
			}
		}
		return fields
	}
	if whole, ok := findSpans(data); ok {
		return list(whole, value, 0)
	}
	return nil
}

func (l *Loader) keyAt(data []byte, key span) (string, bool) {
	source := key.source
	if source == nil {
		source = data[key.from:key.to]
	}
	value, _, err := l.Load(append(source[:len(source):len(source)], '.'))
	if err != nil {
		return "", false
	}
	name, err := l.keyName(value)
	return name, err == nil
}
