package e2e

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"encoding/json"
	"io"
	"slices"
	"strings"
	"sync"
	"testing"

	"golang.org/x/crypto/blowfish" //nolint:staticcheck // the game chose the cipher

	"hindsight/decoder"
)

// tankFile is the tank demo, unpacked so that a test can change it.
type tankFile struct {
	t     testing.TB
	magic []byte
	// blocks are JSON: the header, then the results.
	blocks [][]byte
	stream []byte
}

// demos are simulated once for all tests.
var demos = map[string]func() ([]byte, error){"wot": demoOf("wot"), "aoe2": demoOf("aoe2")}

func demoOf(id string) func() ([]byte, error) {
	return sync.OnceValues(func() ([]byte, error) {
		games, err := decoder.New(decoder.Options{})
		if err != nil {
			return nil, err
		}
		game, err := games.Find(id)
		if err != nil {
			return nil, err
		}
		var file bytes.Buffer
		err = game.WriteDemo(&file)
		return file.Bytes(), err
	})
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// tankDemo unpacks a copy of the demo. docs/wot.md describes the format.
func tankDemo(t testing.TB) *tankFile {
	t.Helper()
	data, err := demos["wot"]()
	must(t, err)
	file := bytes.NewBuffer(slices.Clone(data))
	number := func() int { return int(binary.LittleEndian.Uint32(file.Next(4))) }
	f := &tankFile{t: t, magic: file.Next(4)}
	for range number() {
		f.blocks = append(f.blocks, file.Next(number()))
	}
	file.Next(8) // the stream's two sizes

	cipher, previous := f.cipher(), uint64(0)
	for block := range slices.Chunk(file.Bytes(), blowfish.BlockSize) {
		cipher.Decrypt(block, block)
		previous ^= binary.LittleEndian.Uint64(block)
		binary.LittleEndian.PutUint64(block, previous)
	}
	inflater, err := zlib.NewReader(file)
	must(t, err)
	f.stream, err = io.ReadAll(inflater)
	must(t, err)
	return f
}

func (f *tankFile) cipher() *blowfish.Cipher {
	cipher, err := blowfish.NewCipher([]byte("\xDE\x72\xBE\xA0\xDE\x04\xBE\xB1\xDE\xFE\xBE\xEF\xDE\xAD\xBE\xEF"))
	must(f.t, err)
	return cipher
}

// bytes packs the file again.
func (f *tankFile) bytes() []byte {
	var deflated bytes.Buffer
	deflater, _ := zlib.NewWriterLevel(&deflated, zlib.BestSpeed) // the level is valid
	_, _ = deflater.Write(f.stream)                               // writing to a bytes.Buffer cannot fail
	_ = deflater.Close()

	le := binary.LittleEndian
	file := le.AppendUint32(slices.Clone(f.magic), uint32(len(f.blocks)))
	for _, block := range f.blocks {
		file = append(le.AppendUint32(file, uint32(len(block))), block...)
	}
	file = le.AppendUint32(le.AppendUint32(file, uint32(len(f.stream))), uint32(deflated.Len()))

	deflated.Write(make([]byte, -deflated.Len()&(blowfish.BlockSize-1)))
	cipher, previous := f.cipher(), uint64(0)
	for block := range slices.Chunk(deflated.Bytes(), blowfish.BlockSize) {
		plain := le.Uint64(block)
		le.PutUint64(block, plain^previous)
		cipher.Encrypt(block, block)
		previous = plain
	}
	return append(file, deflated.Bytes()...)
}

// onMap moves the battle to the map with that key, such as "05_prohorovka".
func (f *tankFile) onMap(key string) *tankFile {
	var header map[string]any
	must(f.t, json.Unmarshal(f.blocks[0], &header))
	header["mapName"] = key
	delete(header, "mapDisplayName")
	block, err := json.Marshal(header)
	must(f.t, err)
	f.blocks[0] = block
	return f
}

// withoutResults makes the file of a player who left early.
func (f *tankFile) withoutResults() *tankFile {
	f.blocks = f.blocks[:1]
	return f
}

// anotherBattle changes the arena id of a file without results.
func (f *tankFile) anotherBattle() *tankFile {
	const frameSize = 12
	// The first packet ends with the id.
	f.stream[frameSize+binary.LittleEndian.Uint32(f.stream)-2]++
	return f
}

// cutOff keeps only the first bytes of the packet stream.
func (f *tankFile) cutOff(size int) *tankFile {
	f.stream = f.stream[:size]
	return f
}

// replace changes a name or a chat line everywhere. The new text is padded with "_", so that packets keep their sizes.
func (f *tankFile) replace(old, text string) *tankFile {
	f.t.Helper()
	if len(text) > len(old) || !bytes.Contains(f.stream, []byte(old)) {
		f.t.Fatalf("%q cannot replace %q in the demo", text, old)
	}
	padded := []byte(text + strings.Repeat("_", len(old)-len(text)))
	f.stream = bytes.ReplaceAll(f.stream, []byte(old), padded)
	for i, block := range f.blocks {
		f.blocks[i] = bytes.ReplaceAll(block, []byte(old), padded)
	}
	return f
}

// erlenberg and siegfriedLine are two replays that differ in their map.
func erlenberg(t testing.TB) []byte {
	return tankDemo(t).onMap("13_erlenberg").withoutResults().anotherBattle().bytes()
}

func siegfriedLine(t testing.TB) []byte { return tankDemo(t).onMap("14_siegfried_line").bytes() }
