package writer

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"maps"
	"math"
	"slices"
	"strconv"
	"time"

	"google.golang.org/protobuf/encoding/protowire"

	"hindsight/decoder/wot/internal/container"
)

// Fields is a protobuf message. A value is an int, int32, float64, string, Fields or []Fields.
type Fields map[protowire.Number]any

func (f Fields) encode() (b []byte) {
	for _, number := range slices.Sorted(maps.Keys(f)) {
		b = appendField(b, number, f[number])
	}
	return b
}

func appendField(b []byte, number protowire.Number, value any) []byte {
	switch v := value.(type) {
	case int32:
		return appendField(b, number, int(v))
	case int:
		if v != 0 {
			b = protowire.AppendVarint(protowire.AppendTag(b, number, protowire.VarintType), uint64(v))
		}
	case float64:
		b = protowire.AppendFixed64(protowire.AppendTag(b, number, protowire.Fixed64Type), math.Float64bits(v))
	case string:
		b = protowire.AppendString(protowire.AppendTag(b, number, protowire.BytesType), v)
	case Fields:
		b = appendField(b, number, string(v.encode()))
	case []Fields:
		for _, item := range v {
			b = appendField(b, number, item)
		}
	}
	return b
}

// UpdateFields writes an arena update of Blitz.
func (w *Writer) UpdateFields(kind int, fields Fields) {
	w.Update(kind, Fields{protowire.Number(kind): fields}.encode())
}

func (w *Writer) announceInProtobuf(tanks map[int32]container.Vehicle) {
	var members []Fields
	for _, id := range slices.Sorted(maps.Keys(tanks)) {
		v := tanks[id]
		members = append(members, Fields{1: id, 2: string(describe(v.Tag)), 3: v.Name, 4: v.Team, 5: 1, 7: w.Accounts[id], 8: v.Clan})
	}
	w.UpdateFields(1, Fields{1: members})
}

// zip packs the three members in the order that loses most when the file is cut.
func (w *Writer) zip() []byte {
	blocks, stream := w.Parts()
	head := payload{}.blob([]byte("simulated by Hindsight")).blob([]byte(w.header.ExeVersion))
	played, _ := time.Parse("2.1.2006 15:04:05", w.header.DateTime) // with none, the date is out of range
	meta, _ := json.Marshal(map[string]any{                         // it holds only text and numbers
		"version": w.header.ExeVersion, "mapName": w.header.MapKey, "playerName": w.header.PlayerName, "dbid": strconv.FormatInt(w.header.PlayerAccount, 10),
		"battleStartTime": strconv.FormatInt(played.Unix(), 10), "arenaUniqueId": strconv.FormatUint(w.arena, 10),
		"arenaBonusType": w.header.BattleType,
	})
	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	add := func(name string, data []byte) {
		member, _ := archive.Create(name) // a bytes.Buffer takes everything
		_, _ = member.Write(data)
	}
	add("data.wotreplay", slices.Concat(payload{0x78, 0x56, 0x34, 0x12}.u32(4+len(head)+len(stream)).text(string(head)), stream))
	if len(blocks) > 1 {
		add("battle_results.dat", Pickle(Tuple{strconv.FormatUint(w.arena, 10), string(resultsInProtobuf(blocks[1]).encode())}))
	}
	add("meta.json", meta)
	_ = archive.Close()
	return file.Bytes()
}

// resultsInProtobuf converts a results block of World of Tanks.
func resultsInProtobuf(block []byte) Fields {
	var parts [1]struct {
		Common  map[string]int
		Players map[int]struct {
			Name, ClanAbbrev  string
			Team, PrebattleID int
		}
		Vehicles map[int][1]map[string]int
	}
	if err := json.Unmarshal(block, &parts); err != nil {
		panic(err)
	}
	r := parts[0]
	var people, tanks []Fields
	for _, account := range slices.Sorted(maps.Keys(r.Players)) {
		p := r.Players[account]
		people = append(people, Fields{1: account, 2: Fields{1: p.Name, 2: p.PrebattleID, 3: p.Team, 5: p.ClanAbbrev}})
	}
	for _, id := range slices.Sorted(maps.Keys(r.Vehicles)) {
		v := r.Vehicles[id][0]
		tanks = append(tanks, Fields{1: id, 2: Fields{
			1: v["health"], 3: v["xp"], 4: v["shots"], 5: v["directHits"], 7: v["piercings"], 8: v["damageDealt"], 9: v["damageAssistedRadio"],
			11: v["damageReceived"], 12: v["directHitsReceived"], 16: v["spotted"], 18: v["kills"], 23: v["mileage"], 24: v["lifeTime"], 25: v["killerID"],
			101: v["accountDBID"], 102: v["team"], 103: v["typeCompDescr"], 105: v["deathReason"], 117: v["damageBlockedByArmor"],
		}})
	}
	return Fields{3: r.Common["winnerTeam"], 4: r.Common["finishReason"], 5: r.Common["duration"], 9: r.Common["bonusType"], 201: people, 301: tanks}
}
