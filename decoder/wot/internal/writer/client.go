package writer

import (
	"math"

	"hindsight/decoder/wot/internal/packets"
)

// These packets hold the client's own state.

// Version writes the client's version.
func (w *Writer) Version(version string) { w.client(typeVersion, payload{}.text(version)) }

// ClientPeriod writes the client's own record of a period.
func (w *Writer) ClientPeriod(number int) { w.client(typePeriod, payload{}.u32(number)) }

// Aim writes the aim marker, which lies on a target in a direction of length 1.
func (w *Writer) Aim(target, direction packets.Vector) {
	const markerSize = 1.5
	w.client(typeAim, payload{}.vector(target).float(markerSize).vector(target).vector(direction))
}

// Camera writes a level camera that looks along a bearing.
func (w *Writer) Camera(at packets.Vector, bearing float64) {
	const fieldOfView = 1.1
	w.client(typeCamera, payload{}.float(0).float(math.Sin(bearing/2)).float(0).float(math.Cos(bearing/2)).vector(at).float(fieldOfView))
}

// OwnGun writes the angles of the recorder's gun, as the client's own and as its tank's.
func (w *Writer) OwnGun(tank int32, yaw, pitch float64) {
	const stepsPerRadian = 100
	w.call(packets.TypeProperty, tank, propertyGunAngles, payload{}.u16(gunAngles(yaw)+int(pitch*stepsPerRadian)))
	w.client(typeTurretYaw, payload{}.float(yaw))
	w.client(typeGunPitch, payload{}.float(pitch))
}

// NestedProperty writes a change inside one of an entity's properties.
func (w *Writer) NestedProperty(entity int32, change []byte) {
	w.client(typeNestedProperty, payload{}.id(entity).u8(0).text(string(change)))
}

// Performance writes the frame rate and the ping.
func (w *Writer) Performance(frames, ping int) {
	w.client(typePerformance, payload{}.u8(frames).u16(ping).u8(0))
}

// OwnHull writes the direction of the recorder's hull.
func (w *Writer) OwnHull(heading float64) {
	w.call(packets.TypeProperty, avatar, propertyHull, payload{}.u16(int((heading+math.Pi)/(2*math.Pi)*(1<<15))).zeros(6))
}
