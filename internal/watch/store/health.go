package store

import (
	"context"
	"database/sql"
	"strconv"
	"sync"
	"time"
)

const (
	probeTimeout = 4 * time.Second
	// A probe's answer is reused for probeLifetime, because anyone may call /healthz.
	probeLifetime = 250 * time.Millisecond
	// After a result could not be stored, the database counts as unhealthy for faultLifetime, or until another result is stored.
	faultLifetime = time.Minute
)

// health is what is known of whether the database can store anything.
type health struct {
	probing  sync.Mutex
	probedAt time.Time
	probed   error

	mu      sync.Mutex
	faultAt time.Time
	fault   error
}

func (h *health) noteFinish(err error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.fault, h.faultAt = err, time.Now()
}

func (h *health) recentFault() error {
	h.mu.Lock()
	defer h.mu.Unlock()
	if time.Since(h.faultAt) > faultLifetime {
		return nil
	}
	return h.fault
}

// Health reports why the database cannot store results, or nil if it can.
// Reading would not tell: a database on a full disk still answers.
func (s *Store) Health(ctx context.Context) error {
	h := &s.health
	h.probing.Lock()
	defer h.probing.Unlock()
	if time.Since(h.probedAt) > probeLifetime {
		h.probed = s.probe(context.WithoutCancel(ctx))
		h.probedAt = time.Now()
	}
	if h.probed != nil {
		return h.probed
	}
	return h.recentFault()
}

func (s *Store) probe(ctx context.Context) error {
	if err := s.checkRoom(); err != nil {
		return err
	}
	return s.transactWithin(ctx, probeTimeout, func(ctx context.Context, tx *sql.Tx) error {
		_, err := tx.ExecContext(ctx, "INSERT INTO service (name, value) VALUES ('probed_at', $1) ON CONFLICT (name) DO UPDATE SET value = excluded.value",
			strconv.FormatInt(time.Now().UnixMilli(), 10))
		return err
	})
}
