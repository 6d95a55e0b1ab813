// Command simulate writes a simulated recording the size of a real game to
// standard output, for measuring.
package main

import (
	"bufio"
	"flag"
	"log"
	"os"

	"hindsight/decoder/aoe2/internal/sim"
)

func main() {
	log.SetFlags(0)
	config := sim.FullSize()
	scale := flag.Float64("scale", 1, "length of the game: 1 is 200,000 frames and about 1 GB")
	flag.Uint64Var(&config.Seed, "seed", config.Seed, "picks the map and the game")
	flag.Parse()
	if !(*scale > 0 && *scale <= 25) || flag.NArg() > 0 {
		log.Fatal("usage: simulate [-scale N, above 0 and up to 25] [-seed N] > FILE")
	}
	config.Frames = max(1, int(float64(config.Frames)**scale))
	out := bufio.NewWriterSize(os.Stdout, 1<<20)
	if err := sim.Write(out, config); err != nil {
		log.Fatal(err)
	}
	if err := out.Flush(); err != nil {
		log.Fatal(err)
	}
}
