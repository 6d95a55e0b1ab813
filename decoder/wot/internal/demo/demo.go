package demo

func Replay() []byte { return nil }
