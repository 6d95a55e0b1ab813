// Package server is Hindsight over HTTP: the UI, the REST API and the stream.
package server

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"sync"
	"time"

	"hindsight/decoder"
	"hindsight/server/internal/ground"
	"hindsight/server/internal/ingest"
	"hindsight/server/internal/merge"
	"hindsight/server/internal/positions"
	"hindsight/server/internal/room"
	"hindsight/store"
)

// The limits that a Config has unless it sets others.
const (
	DefaultMaxUpload  = 4 << 30
	DefaultMaxQueue   = 64
	DefaultMaxSockets = 2000
	DefaultTimeout    = 30 * time.Second

	DefaultMaxReadMemory = 512 << 20
	DefaultMaxSpool      = 2 << 30
)

const (
	// A watched file counts as finished when two polls in a row find it the same.
	watchInterval    = 2 * time.Second
	redecodeInterval = 10 * time.Minute
)

// Config sets up a Server. Only DataDir is required.
type Config struct {
	DataDir  string
	Decoding decoder.Options

	// Token, if set, is needed to write and, unless PublicRead, to read.
	Token      string
	PublicRead bool
	// Hosts are the names, besides localhost, by which the server is reached. One
	// with a scheme or a port is also the address of a proxy that replaces Host.
	Hosts []string

	// Watch is a folder whose new replays are added.
	Watch string
	// MapDir holds pictures named by map key, and GameDir is a game's install.
	MapDir, GameDir string

	MaxUpload            int64
	MaxQueue, MaxSockets int
	// Timeout is how long a client may stall while it sends or reads.
	Timeout time.Duration
	// MaxReadMemory and MaxSpool are the bytes of memory and of disk that all readers may hold together.
	MaxReadMemory, MaxSpool int64
}

// Server is an http.Handler over an open library.
type Server struct {
	config  Config
	games   decoder.Games
	library *store.Store
	queue   *ingest.Queue
	grounds *ground.Finder
	merges  *merge.Cache
	rooms   *room.Hub
	metrics *metrics
	handler http.Handler

	hosts    []site
	sessions *sessions

	sockets chan struct{}
	limiter *limiter
	spool   *spool

	closing    context.Context
	stop       context.CancelFunc
	background sync.WaitGroup
}

// Open opens the library and starts the work that goes on in the background.
func Open(config Config) (*Server, error) {
	config.MaxUpload = cmp.Or(config.MaxUpload, DefaultMaxUpload)
	config.MaxQueue = cmp.Or(config.MaxQueue, DefaultMaxQueue)
	config.MaxSockets = cmp.Or(config.MaxSockets, DefaultMaxSockets)
	config.Timeout = cmp.Or(config.Timeout, DefaultTimeout)
	config.MaxReadMemory = cmp.Or(config.MaxReadMemory, DefaultMaxReadMemory)
	config.MaxSpool = cmp.Or(config.MaxSpool, DefaultMaxSpool)
	for _, folder := range []string{config.Watch, config.MapDir, config.GameDir} {
		if info, err := os.Stat(folder); folder != "" && (err != nil || !info.IsDir()) {
			return nil, fmt.Errorf("%s is not a folder that can be read", folder)
		}
	}
	games, err := decoder.New(config.Decoding)
	if err != nil {
		return nil, err
	}
	library, err := store.Open(context.Background(), config.DataDir)
	if err != nil {
		return nil, err
	}
	sessions, err := openSessions(config.DataDir, config.Token)
	if err != nil {
		return nil, errors.Join(err, library.Close())
	}
	s := &Server{
		hosts: parseSites(config.Hosts), sessions: sessions,
		config: config, games: games, library: library,
		queue:   ingest.New(library, games, positions.Decode, ingest.Limits{FileSize: config.MaxUpload, Waiting: config.MaxQueue}),
		grounds: ground.NewFinder(library, config.MapDir, config.GameDir),
		merges:  merge.NewCache(library),
		rooms:   room.NewHub(library),
		sockets: make(chan struct{}, config.MaxSockets),
		limiter: newLimiter(config.MaxReadMemory, config.Timeout),
		spool:   &spool{dir: config.DataDir, budget: config.MaxSpool},
	}
	s.closing, s.stop = context.WithCancel(context.Background())
	s.metrics = s.newMetrics()
	s.handler = s.routes()
	s.repeat(redecodeInterval, s.queue.DecodeOutdated)
	s.repeat(watchInterval, s.queue.DecodeAbandoned)
	if err := s.watch(); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) { s.handler.ServeHTTP(w, r) }

// Close ends the streams and the decoding, and closes the library.
func (s *Server) Close() error {
	s.stop()
	s.queue.Close()
	s.background.Wait()
	// Open streams get up to a second to send their close message.
	for limit := time.Now().Add(time.Second); len(s.sockets) > 0 && time.Now().Before(limit); {
		time.Sleep(10 * time.Millisecond)
	}
	return s.library.Close()
}

func (s *Server) watch() error {
	if s.config.Watch == "" {
		return nil
	}
	folder, err := filepath.Abs(s.config.Watch)
	if err != nil {
		return err
	}
	watcher, err := s.queue.Watch(s.closing, folder)
	if err == nil {
		s.repeat(watchInterval, watcher.Poll)
	}
	return err
}

// repeat does work now, and again after each pause, until the server closes.
func (s *Server) repeat(pause time.Duration, work func(context.Context)) {
	s.background.Go(func() {
		for {
			work(s.closing)
			select {
			case <-time.After(pause):
			case <-s.closing.Done():
				return
			}
		}
	})
}
