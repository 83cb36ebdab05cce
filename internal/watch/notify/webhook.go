package notify

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/url"

	"github.com/sitemapctl/sitemapctl/internal/watch/model"
)

// payload is what a webhook gets.
type payload struct {
	ID     string      `json:"id"`
	Event  model.Event `json:"event"`
	Site   string      `json:"site"`
	SiteID int64       `json:"site_id"`
	Run    int64       `json:"run"`
	Text   string      `json:"text"`
}

func webhook(address *url.URL) Destination {
	return Destination{
		Name:        address.Scheme + "://" + address.Host,
		Fingerprint: fingerprint(address.Redacted()),
		send: func(ctx context.Context, alert model.Alert, text string) error {
			// Slack's own address works as a plain webhook, since it shows "text".
			if address.Hostname() == "hooks.slack.com" {
				text = escapeForSlack(text)
			}
			_, err := postJSON(ctx, address.String(), payload{alert.ID, alert.Event, alert.SiteURL, alert.SiteID, alert.RunID, text})
			return err
		},
	}
}

// postJSON returns the start of the reply, and an error unless its status is 2xx.
func postJSON[T any](ctx context.Context, address string, body T) ([]byte, error) {
	encoded, err := json.Marshal(body)
	if err != nil {
		return nil, err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, address, bytes.NewReader(encoded))
	if err != nil {
		return nil, err
	}
	request.Header.Set("ContentHash-Type", "application/json")
	request.Header.Set("User-Agent", "sitemapctl")
	client := http.Client{CheckRedirect: followOnlyPOST}
	response, err := client.Do(request)
	if err != nil {
		return nil, err
	}
	defer func() { _ = response.Body.Close() }()
	reply, _ := io.ReadAll(io.LimitReader(response.Body, 64<<10)) // only the status decides whether it was delivered
	if response.StatusCode/100 != 2 {
		return reply, fmt.Errorf("HTTP status %d", response.StatusCode)
	}
	return reply, nil
}

// followOnlyPOST follows only a 307 or 308. After any other redirect net/http sends
// a GET, whose 200 would pass for a delivery.
func followOnlyPOST(next *http.Request, via []*http.Request) error {
	if next.Method != http.MethodPost || len(via) > 5 {
		return http.ErrUseLastResponse
	}
	return nil
}
