package web

import (
	"context"
	"crypto/rand"
	"errors"
	"net/http"
	"slices"
	"strings"
	"sync"

	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/internal/watch/model"
	"github.com/sitemapctl/sitemapctl/internal/watch/notify"
)

const maxRecipients = 20

// recipientsOf reads a client's destinations. One of stored is kept whether it is written in full or as it is shown.
func (s *Server) recipientsOf(lines []string, stored []model.Recipient) ([]model.Recipient, error) {
	var recipients []model.Recipient
	add := func(recipient model.Recipient) {
		if !slices.ContainsFunc(recipients, func(r model.Recipient) bool { return r.Address == recipient.Address }) {
			recipients = append(recipients, recipient)
		}
	}
	for i, line := range lines {
		// Several stored addresses may look the same when masked. Unless all of them are sent back, nobody can tell which one is meant.
		alike := slices.DeleteFunc(slices.Clone(stored), func(r model.Recipient) bool { return notify.Shown(r) != line })
		if times := len(slices.DeleteFunc(slices.Clone(lines), func(other string) bool { return other != line })); len(alike) > 0 && times >= len(alike) {
			for _, recipient := range alike {
				add(recipient)
			}
			continue
		}
		addresses, err := notify.ParseClientAddress(line, s.Fetch.AllowPrivate)
		if strings.Contains(line, weburl.TokenMask) {
			err = words.Fail("clients.notify.masked")
		}
		if err != nil && len(lines) > 1+len(stored) {
			err = words.Wrap(err, "clients.notify.which", words.Number("place", i+1))
		}
		if err != nil {
			return nil, err
		}
		for _, address := range addresses {
			if at := slices.IndexFunc(stored, func(r model.Recipient) bool { return r.Address == address }); at >= 0 {
				add(stored[at])
			} else {
				add(model.Recipient{Address: address})
			}
		}
		if len(recipients) > maxRecipients {
			return nil, words.Fail("clients.notify.too-many", words.Number("most", maxRecipients))
		}
	}
	return recipients, nil
}

func shownRecipients(client model.Client) []string {
	shown := []string{}
	for _, recipient := range client.Notify {
		shown = append(shown, notify.Shown(recipient))
	}
	return shown
}

// testResult is how a test message fared at one destination.
type testResult struct {
	To    string `json:"to"`
	Sent  bool   `json:"sent"`
	Error string `json:"error,omitempty"`
}

// sendTest makes one attempt at each of a client's destinations, side by side.
func (s *Server) sendTest(ctx context.Context, clientID int64) ([]testResult, error) {
	client, err := s.Store.Client(ctx, clientID)
	if err != nil {
		return nil, err
	}
	text := client.Lang.Say("clients.test.message", words.Text("client", client.Name))
	alert := model.Alert{ID: rand.Text(), Event: model.Test, RaisedAt: s.Now(), Texts: model.Texts{client.Lang.String(): text}}
	outbox := notify.Outbox{Mail: s.Mail, Fetch: s.Fetch}
	results := make([]testResult, len(client.Notify))
	var sending sync.WaitGroup
	for i, recipient := range client.Notify {
		sending.Go(func() {
			results[i] = testResult{To: notify.Shown(recipient), Sent: true}
			if err := outbox.To(recipient).Send(ctx, alert, client.Lang, ""); err != nil {
				results[i].Sent, results[i].Error = false, err.Error()
			}
		})
	}
	sending.Wait()
	for i, recipient := range client.Notify {
		if err := unlessGone(s.Store.NoteTest(ctx, recipient.ID, results[i].Error)); err != nil {
			return nil, err
		}
	}
	return results, nil
}

func (s *Server) apiTest(w http.ResponseWriter, r *http.Request) error {
	results, err := s.sendTest(r.Context(), pathID(r))
	if err != nil {
		return err
	}
	return writeJSON(w, http.StatusOK, map[string][]testResult{"results": results})
}

func (s *Server) testClient(w http.ResponseWriter, r *http.Request) error {
	results, err := s.sendTest(r.Context(), pathID(r))
	if err != nil {
		return err
	}
	failed := len(slices.DeleteFunc(slices.Clone(results), func(result testResult) bool { return result.Sent }))
	return seeOtherSaying(w, r, clientPath(pathID(r)), notice{"test-sent", len(results) - failed}, notice{"test-failed", failed})
}

func (s *Server) addRecipient(w http.ResponseWriter, r *http.Request) error {
	typed := r.PostFormValue("notify")
	err := s.Store.ChangeClient(r.Context(), pathID(r), s.Now(), func(client *model.Client) (err error) {
		client.Notify, err = s.recipientsOf(append(shownRecipients(*client), typed), client.Notify)
		if err != nil {
			return badRequest(err)
		}
		return nil
	})
	if _, isRefusal := errors.AsType[refusal](err); isRefusal {
		return s.showClient(w, r, http.StatusBadRequest, clientForm{Notify: typed, Problems: map[string]string{"notify": asSentence(s.explain(r, err))}})
	}
	if err != nil {
		return err
	}
	return seeOther(w, r, clientPath(pathID(r))+"#alerts")
}

func (s *Server) removeRecipient(w http.ResponseWriter, r *http.Request) error {
	err := s.Store.ChangeClient(r.Context(), pathID(r), s.Now(), func(client *model.Client) error {
		client.Notify = slices.DeleteFunc(client.Notify, func(recipient model.Recipient) bool { return recipient.ID == r.PathValue("recipient") })
		return nil
	})
	if err != nil {
		return err
	}
	return seeOther(w, r, clientPath(pathID(r))+"#alerts")
}
