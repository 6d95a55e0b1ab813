package disk

import (
	"errors"
	"testing"
	"testing/synctest"
	"time"
)

func TestRetryWaitsOnlyForAHeldFileAndNotForever(t *testing.T) {
	held, other := errors.New("held"), errors.New("other")
	for _, c := range []struct {
		heldFor    time.Duration
		then, want error
	}{{time.Second, nil, nil}, {0, other, other}, {time.Hour, nil, held}} {
		synctest.Test(t, func(t *testing.T) {
			start := time.Now()
			err := retry(func() error {
				if time.Since(start) < c.heldFor {
					return held
				}
				return c.then
			}, func(err error) bool { return errors.Is(err, held) })
			if waited := time.Since(start); !errors.Is(err, c.want) || waited > min(2*c.heldFor, 6*time.Second) {
				t.Errorf("held for %v: %v after %v", c.heldFor, err, waited)
			}
		})
	}
}
