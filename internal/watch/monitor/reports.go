package monitor

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/sitemapctl/sitemapctl/internal/watch/model"
	"github.com/sitemapctl/sitemapctl/internal/watch/monthly"
	"github.com/sitemapctl/sitemapctl/internal/watch/notify"
	"github.com/sitemapctl/sitemapctl/internal/watch/store"
)

// mailingPause is the wait before a report is tried again, after a failure or a kill.
const mailingPause = 30 * time.Minute

// mailNextReport sends last month's report to one mailbox that still waits for it. It gives ErrNotFound if none does.
func (m *Monitor) mailNextReport(ctx context.Context) error {
	now := m.Now()
	to, err := m.Store.ClaimMailing(ctx, now, now.Add(mailingPause))
	if err != nil {
		return err
	}
	if err := m.mailReport(ctx, to, now); err != nil {
		return fmt.Errorf("client %d: %w", to.ClientID, err)
	}
	return nil
}

func (m *Monitor) mailReport(ctx context.Context, to store.Addressee, now time.Time) error {
	month := model.MonthOf(now).Add(-1)
	summary, err := monthly.Build(ctx, m.Store.For(model.Scope{ClientID: to.ClientID}), month, now, to.Lang)
	if err != nil {
		return err
	}
	if len(summary.Sites) == 0 {
		return m.Store.EndMailing(ctx, to.ID, month, true, "")
	}
	var file strings.Builder
	if err := summary.WriteHTML(&file, m.Look); err != nil {
		return err
	}
	attachment := notify.Attachment{Name: summary.FileName(), HTML: file.String()}
	sendErr := m.outbox().To(to.Recipient).SendFile(ctx, "report-"+month.String()+"-"+to.ID, summary.Letter(m.Look.Brand), attachment)
	reason := ""
	if sendErr == nil {
		m.Log.Info("monthly report sent", "client", to.ClientID, "month", month.String())
	} else {
		reason = sendErr.Error()
	}
	isSettled := model.DeliveryAfter(sendErr, to.ReportError) != model.Pending
	// This is recorded even while the process stops, or the report would be sent again.
	return errors.Join(sendErr, m.Store.EndMailing(context.WithoutCancel(ctx), to.ID, month, isSettled, reason))
}
