package demo

import "hindsight/decoder/wot/internal/writer"

// These are the things that only the recorder is told.

const (
	armourPiercing = 1 // as the log numbers it
	recorderShell  = 0x2e3a
	fullLoad       = 40
	trackDestroyed = 1 << 16
)

// log writes a line for the recorder's damage log, if it is about the recorder's tank.
func (b *battle) log(about *tank, line writer.Line) {
	if about == b.recorder && about.alive() {
		b.Log(line)
	}
}

// logHit tells the recorder of a hit that concerns their tank. It comes before the damage is taken off.
func (b *battle) logHit(shooter, target *tank, damage int, onTrack bool) {
	if target == b.recorder {
		criticals := 0
		if onTrack {
			criticals = trackDestroyed
		}
		b.HitDirection(target.id, shooter.id, target.pose.At.Minus(shooter.pose.At).Bearing(), damage, criticals)
	}
	if damage == 0 {
		b.log(target, writer.Line{Kind: writer.Blocked, Other: shooter.id, Amount: shooter.damage, Shell: armourPiercing})
		return
	}
	b.log(target, writer.Line{Kind: writer.Received, Other: shooter.id, Amount: damage, Shell: armourPiercing})
	if !target.drawn { // the game says nothing of what is done to a tank out of sight
		return
	}
	b.log(shooter, writer.Line{Kind: writer.Dealt, Other: target.id, Amount: damage, Shell: writer.NoShell})
	if target.spotter != shooter {
		b.log(target.spotter, writer.Line{Kind: writer.RadioAssist, Other: target.id, Amount: damage, Shell: writer.NoShell})
	}
	if damage == target.left {
		b.log(shooter, writer.Line{Kind: writer.Killed, Other: target.id})
	}
}

// lightLamp warns the recorder some seconds after their tank is spotted.
func (b *battle) lightLamp() {
	const delay = 3
	if t := b.recorder; t.alive() && t.spottedAt > 0 && b.Clock >= t.spottedAt+delay {
		t.spottedAt = 0
		b.SixthSense(t.id)
	}
}
