package store

import (
	"context"
	"crypto/rand"
	"database/sql"
	"slices"
	"strings"
	"time"

	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/internal/watch/model"
)

// Addressee is a recipient, with what a sender needs of its client.
type Addressee struct {
	model.Recipient
	ClientID int64
	Lang     words.Lang
}

const selectAddressees = "SELECT destinations.id, address, error, report_error, client_id, lang FROM destinations JOIN clients ON clients.id = client_id "

func (s *Store) addresseeColumns(a *Addressee) []any {
	return []any{&a.ID, sealedText{s.sealer, &a.Address}, &a.Error, &a.ReportError, &a.ClientID, langCode{&a.Lang}}
}

// Addressee finds a client's destination.
func (s *Store) Addressee(ctx context.Context, id string) (Addressee, error) {
	return queryRow(ctx, s.reader, s.addresseeColumns, selectAddressees+"WHERE destinations.id = $1", id)
}

// NoteTest records how a test message fared, as if it had been an alert. The reason is empty if it arrived.
func (s *Store) NoteTest(ctx context.Context, recipientID, reason string) error {
	return s.change(ctx, writeTimeout, "UPDATE destinations SET error = $2 WHERE id = $1", recipientID, reason)
}

func lastMonth(now time.Time) int { return int(model.MonthOf(now).Add(-1)) }

// recipientChanges turns a client's recipients from before into after. A new
// mailbox gets its first monthly report when the present month ends.
func (s *Store) recipientChanges(clientID int64, before, after []model.Recipient, now time.Time) (changes []statement) {
	for _, old := range before {
		if !slices.ContainsFunc(after, func(r model.Recipient) bool { return r.ID == old.ID }) {
			changes = append(changes,
				statement{"DELETE FROM deliveries WHERE destination = $1", []any{old.ID}},
				statement{"DELETE FROM destinations WHERE id = $1", []any{old.ID}})
		}
	}
	for place, recipient := range after {
		if recipient.ID != "" {
			changes = append(changes, statement{"UPDATE destinations SET place = $2 WHERE id = $1", []any{recipient.ID, place}})
			continue
		}
		_, isMailbox := recipient.Mailbox()
		reported := sql.NullInt64{Int64: int64(lastMonth(now)), Valid: isMailbox}
		changes = append(changes, statement{"INSERT INTO destinations (id, seen_at, client_id, address, place, reported_month) VALUES ($1, 0, $2, $3, $4, $5)",
			[]any{strings.ToLower(rand.Text()), clientID, s.sealer.seal(recipient.Address), place, reported}})
	}
	return changes
}

// ClaimMailing gives a mailbox that waits for last month's report, or ErrNotFound. No caller gets the same
// mailbox again before retryAt, or after [Store.EndMailing] has recorded that the report was sent.
func (s *Store) ClaimMailing(ctx context.Context, now, retryAt time.Time) (Addressee, error) {
	const isDue = "reported_month < $1 AND report_try_at <= $2"
	due, err := queryRow(ctx, s.reader, s.addresseeColumns, selectAddressees+"WHERE monthly AND "+isDue+" ORDER BY client_id, place LIMIT 1", lastMonth(now), now.UnixMilli())
	if err != nil {
		return due, err
	}
	return due, s.change(ctx, writeTimeout, "UPDATE destinations SET report_try_at = $3 WHERE "+isDue+" AND id = $4", lastMonth(now), now.UnixMilli(), retryAt.UnixMilli(), due.ID)
}

// EndMailing records an attempt to mail a month's report. Unless isSettled, it is tried again.
func (s *Store) EndMailing(ctx context.Context, recipientID string, month model.Month, isSettled bool, reason string) error {
	reported := sql.NullInt64{Int64: int64(month), Valid: isSettled}
	return s.change(ctx, writeTimeout, "UPDATE destinations SET reported_month = coalesce($2, reported_month), report_error = $3 WHERE id = $1", recipientID, reported, reason)
}
