// Package notify delivers alerts by webhook, email, Slack or Telegram.
package notify

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"net/url"
	"strings"
	"time"

	"github.com/sitemapctl/sitemapctl/internal/text/safetext"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/internal/watch/model"
)

const sendTimeout = 20 * time.Second

// Destination is one place where alerts go.
type Destination struct {
	// Name may be logged, because it holds no secret.
	Name string
	// Fingerprint is the same in every process that was given the destination.
	Fingerprint string
	send        func(ctx context.Context, alert model.Alert, text string) error
	secrets     []string
}

// Parse reads a value of --notify. Each recipient or chat that it names is a
// destination of its own, so that retries for one do not reach the others.
// No error quotes the value, which holds secrets.
func Parse(text string) ([]Destination, error) {
	address, err := url.Parse(strings.TrimSpace(text))
	if err != nil || address.Host == "" {
		return nil, words.Fail("alert.bad-address")
	}
	var destinations []Destination
	switch address.Scheme {
	case "http", "https":
		destinations = []Destination{webhook(address)}
	case "smtp":
		destinations, err = email(address)
	case "slack":
		destinations, err = slackChannel(address)
	case "telegram":
		destinations, err = telegramChats(address)
	default:
		err = words.Fail("alert.bad-scheme", words.Text("scheme", address.Scheme))
	}
	if password, _ := address.User.Password(); password != "" {
		for i := range destinations {
			destinations[i].secrets = append(destinations[i].secrets, password)
		}
	}
	return destinations, err
}

// Send makes one attempt. Its error holds no secret.
func (d Destination) Send(ctx context.Context, alert model.Alert, lang words.Lang) error {
	ctx, cancel := context.WithTimeout(ctx, sendTimeout)
	defer cancel()
	err := d.send(ctx, alert, alert.Texts.In(lang))
	if err == nil || errors.Is(err, context.Canceled) {
		return err
	}
	if failed, ok := errors.AsType[*url.Error](err); ok {
		err = failed.Err // the outer error quotes the address, which may be a secret
	}
	text := err.Error()
	for _, secret := range d.secrets {
		text = strings.ReplaceAll(text, secret, "***")
	}
	return errors.New(safetext.Line(text))
}

func fingerprint(parts ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(parts, "\n")))
	return hex.EncodeToString(sum[:8])
}

// callWithContext stops waiting for call when ctx ends. shoutrrr's calls take no
// context, and its SMTP client has no deadline once it is connected.
func callWithContext(ctx context.Context, call func() error) error {
	done := make(chan error, 1)
	go func() { done <- call() }()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}
