package server_test

import (
	"bytes"
	"encoding/binary"
	"testing"

	"hindsight/server"
)

func TestACopyThatIsCutShortIsTheSameBattle(t *testing.T) {
	t.Parallel()
	c := start(t, server.Config{})
	deaths := func() [3]any {
		heatmap := c.get("/maps/05_prohorovka/heatmap?layer=deaths")
		return [3]any{heatmap["battles"], heatmap["placed"].(float64) + heatmap["unplaced"].(float64), heatmap["partial_battles"]}
	}
	header, stream := splitBlocks(wotDemo())
	c.upload(append(header, stream[:len(stream)*2/3]...))
	if got := deaths(); got[2] != 1.0 {
		t.Errorf("the copy alone gives %v, and is no partial battle", got)
	}
	whole, _ := c.upload(wotDemo())
	if got, kills := deaths(), len(c.items(whole+"/events?kind=kill")); got != [3]any{1.0, float64(kills), 0.0} {
		t.Errorf("battles, deaths and partial battles are %v, for %d kills", got, kills)
	}
}

// splitBlocks returns a tank replay's start with only its header block, and the rest after its results.
func splitBlocks(file []byte) (header, stream []byte) {
	size := func(at int) int { return 4 + int(binary.LittleEndian.Uint32(file[at:])) }
	end := 8 + size(8)
	header = bytes.Clone(file[:end])
	header[4] = 1
	return header, file[end+size(end):]
}
