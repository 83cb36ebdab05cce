package monitor

import (
	"context"
	"fmt"

	"github.com/sitemapctl/sitemapctl/internal/watch/model"
	"github.com/sitemapctl/sitemapctl/internal/watch/notify"
	"github.com/sitemapctl/sitemapctl/internal/watch/queue"
)

func (m *Monitor) destinations() map[string]queue.Destination {
	all := map[string]queue.Destination{}
	for _, to := range m.Notify {
		all[to.Fingerprint] = queue.Destination{Name: to.Name, Pace: to.Pace, Send: func(ctx context.Context, a model.Alert) error { return m.send(ctx, to, a) }}
	}
	return all
}

func (m *Monitor) send(ctx context.Context, to notify.Destination, a model.Alert) error {
	return m.logAttempt(ctx, a, to.Name, to.Send(ctx, a, m.Lang, m.linkTo(a)))
}

// clientDestination sends in the client's language, and with no link, since the pages are for staff.
func (m *Monitor) clientDestination(ctx context.Context, id string) (queue.Destination, error) {
	addressee, err := m.Store.Addressee(ctx, id)
	if err != nil {
		return queue.Destination{}, err
	}
	to := m.outbox().To(addressee.Recipient)
	name := fmt.Sprintf("client %d", addressee.ClientID)
	return queue.Destination{Name: name, Pace: to.Pace, Send: func(ctx context.Context, a model.Alert) error {
		return m.logAttempt(ctx, a, name, to.Send(ctx, a, addressee.Lang, ""))
	}}, nil
}

func (m *Monitor) outbox() notify.Outbox { return notify.Outbox{Mail: m.Mail, Fetch: m.Fetch} }

// logAttempt logs one attempt to send an alert, and returns err unchanged.
func (m *Monitor) logAttempt(ctx context.Context, a model.Alert, to string, err error) error {
	log := m.Log.With("site", a.SiteURL, "event", a.Event, "to", to)
	if err == nil {
		log.Info("alert sent")
	} else if ctx.Err() == nil {
		log.Warn("alert not sent", "error", err)
	}
	return err
}

func (m *Monitor) linkTo(a model.Alert) string {
	switch {
	case m.PublicURL == "":
		return ""
	case len(a.Incidents) > 0:
		return fmt.Sprintf("%s/incidents/%d", m.PublicURL, a.Incidents[0])
	case a.SiteID != 0:
		return fmt.Sprintf("%s/sites/%d", m.PublicURL, a.SiteID)
	}
	return m.PublicURL + "/sites"
}
