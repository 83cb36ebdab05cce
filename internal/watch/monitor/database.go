package monitor

import (
	"context"
	"crypto/rand"
	"time"

	"github.com/sitemapctl/sitemapctl/internal/watch/model"
)

// The database is probed once in probeHeartbeats. It counts as failed after failedProbes in a row.
const (
	probeHeartbeats = 5
	failedProbes    = 3
)

// guardDatabase sends one alert when the database stops storing results, because no site is
// watched then. That alert cannot be queued, so it goes straight to this process's destinations.
func (m *Monitor) guardDatabase(ctx context.Context, heartbeat time.Duration) {
	var alert *unqueuedAlert
	for failures := 0; sleep(ctx, probeHeartbeats*heartbeat); {
		err := m.Store.Health(ctx)
		if err == nil {
			failures = 0
			continue
		}
		failures++
		switch failures {
		case 1:
			m.Log.Error("the database cannot store results", "error", err)
		case failedProbes:
			alert = m.newDatabaseAlert()
		}
		if failures >= failedProbes {
			m.sendUnqueued(ctx, alert)
		}
	}
}

// unqueuedAlert is an alert whose deliveries are followed in memory.
type unqueuedAlert struct {
	model.Alert
	// pending has the fingerprint of each destination that still waits for the alert, with the reason why the last attempt failed.
	pending map[string]string
}

func (m *Monitor) newDatabaseAlert() *unqueuedAlert {
	texts := model.Texts{m.Lang.String(): m.Lang.Say("alert.no-database")}
	alert := &unqueuedAlert{Alert: model.Alert{ID: rand.Text(), Event: model.WatchFailed, RaisedAt: m.Now(), Texts: texts}, pending: map[string]string{}}
	for _, to := range m.Notify {
		alert.pending[to.Fingerprint] = ""
	}
	return alert
}

func (m *Monitor) sendUnqueued(ctx context.Context, alert *unqueuedAlert) {
	for _, to := range m.Notify {
		lastReason, isPending := alert.pending[to.Fingerprint]
		if !isPending {
			continue
		}
		err := m.send(ctx, to, alert.Alert)
		if model.DeliveryAfter(err, lastReason) == model.Pending {
			alert.pending[to.Fingerprint] = err.Error()
		} else {
			delete(alert.pending, to.Fingerprint)
		}
	}
}
