// Package capture records the state stream of a running Age of Empires II:
// Definitive Edition. It has been tested against a mock server, never the game.
package capture

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/klauspost/compress/gzip"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/types/known/emptypb"

	"hindsight/decoder/aoe2/internal/cade"
)

// Options hold the game's address and the certificates for connecting to it.
type Options struct {
	// Addr is a host and a port. The game listens on 127.0.0.1:4341.
	Addr string
	// CA, Cert and Key are the paths of PEM files: the authority that signed the
	// game's certificate, and a client certificate that the game accepts.
	CA, Cert, Key string
	// Progress, if set, is given the totals so far after each message, with the
	// bytes counted before compression.
	Progress func(frames int, bytes int64)
}

const (
	framesMethod = "/cade_api.rpc.CadeRemote/Frames"
	// maxMessage is over ten times the largest snapshot that has been reported.
	maxMessage = 256 << 20
	// The game is reported to corrupt its TLS records when flow control lets it
	// send a whole snapshot in one burst. A set window does not grow.
	window = 1 << 20
)

// Run writes the stream to w, as gzipped records with varint lengths, until the
// game ends it or ctx is done. Neither is an error once a frame has come. What
// was written is a whole recording however Run ends, unless w itself failed.
func Run(ctx context.Context, options Options, w io.Writer) error {
	if options.Addr == "" {
		return errors.New("the game's address is missing")
	}
	config, err := tlsConfig(options)
	if err != nil {
		return err
	}
	connection, err := grpc.NewClient(options.Addr,
		grpc.WithTransportCredentials(credentials.NewTLS(config)), grpc.WithNoProxy(),
		grpc.WithStaticStreamWindowSize(window), grpc.WithStaticConnWindowSize(window),
		grpc.WithDefaultCallOptions(grpc.MaxCallRecvMsgSize(maxMessage)))
	if err != nil {
		return fmt.Errorf("cannot use the address %q: %w", options.Addr, err)
	}
	defer connection.Close()

	file := recording{w: w, progress: options.Progress}
	err = receive(ctx, connection, file.add)
	if closeErr := file.close(); closeErr != nil {
		return fmt.Errorf("cannot write the recording: %w", closeErr)
	}
	switch {
	case err != nil && ctx.Err() == nil:
		return describeError(err, options.Addr, file.frames)
	case file.frames == 0:
		return errors.New("the game sent no frames: play a replay or spectate a game while capturing")
	}
	return nil
}

// receive passes on each message's bytes unchanged. It decodes them as an empty
// message, which keeps every field as an unknown field, whatever the game adds.
func receive(ctx context.Context, connection *grpc.ClientConn, each func(sequence []byte) error) error {
	stream, err := connection.NewStream(ctx, &grpc.StreamDesc{ServerStreams: true}, framesMethod)
	if err != nil {
		return err
	}
	// At io.EOF the stream has ended already, and RecvMsg tells why.
	if err := stream.SendMsg(&cade.FramesRequest{DisableParticles: true}); err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	for {
		var message emptypb.Empty
		if err := stream.RecvMsg(&message); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		if err := each(message.ProtoReflect().GetUnknown()); err != nil {
			return err
		}
	}
}

func describeError(err error, addr string, frames int) error {
	switch {
	case frames > 0:
		return fmt.Errorf("the stream broke off, and the %d frames before that are saved: %w", frames, err)
	case status.Code(err) == codes.PermissionDenied:
		return fmt.Errorf("the game refused the stream, which it gives to spectators and replays but not to a player in a match: %w", err)
	case status.Code(err) == codes.Unavailable:
		return fmt.Errorf("cannot connect to %s: check that the game is running and that the certificates are the right ones: %w", addr, err)
	}
	return fmt.Errorf("the game gave no stream: %w", err)
}

// recording writes nothing before the first frame.
type recording struct {
	w        io.Writer
	deflated *gzip.Writer
	progress func(frames int, bytes int64)
	frames   int
	bytes    int64
}

// add flushes each record, so that even a killed process leaves what it had.
func (r *recording) add(sequence []byte) error {
	frames, err := cade.CountFrames(sequence)
	if err != nil || frames == 0 {
		return err
	}
	if r.deflated == nil {
		r.deflated = gzip.NewWriter(r.w)
	}
	record := protowire.AppendBytes(nil, sequence)
	if _, err := r.deflated.Write(record); err != nil {
		return err
	}
	if err := r.deflated.Flush(); err != nil {
		return err
	}
	r.frames, r.bytes = r.frames+frames, r.bytes+int64(len(record))
	if r.progress != nil {
		r.progress(r.frames, r.bytes)
	}
	return nil
}

// close also reports any earlier failure to write.
func (r *recording) close() error {
	if r.deflated == nil {
		return nil
	}
	return r.deflated.Close()
}
