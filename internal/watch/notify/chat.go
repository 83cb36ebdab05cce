package notify

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	// The services are imported one by one, because shoutrrr's router would link all the others into every command.
	"github.com/nicholas-fedor/shoutrrr/pkg/services/chat/slack"
	"github.com/nicholas-fedor/shoutrrr/pkg/services/chat/telegram"

	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/internal/watch/model"
)

// Slack and Telegram use shoutrrr's addresses and messages, but this file does the sending. shoutrrr
// ignores Retry-After, and reports success when Telegram cannot be reached.

// chatPace is what Slack allows for a channel, and Telegram for a chat: one message a second.
const chatPace = 1100 * time.Millisecond

func slackChannel(address *url.URL) ([]Destination, error) {
	var parsed slack.Service
	if parsed.Initialize(address, nil) != nil {
		return nil, words.Fail("alert.bad-slack")
	}
	return []Destination{{
		Name:        "Slack",
		Fingerprint: fingerprint(address.String()),
		Pace:        chatPace,
		send:        func(ctx context.Context, m message) error { return sendSlack(ctx, *parsed.Config, m) },
	}}, nil
}

func sendSlack(ctx context.Context, config slack.Config, m message) error {
	// The title is what a phone's notification shows.
	headline, details, _ := strings.Cut(escapeForSlack(m.textWithLink()), "\n")
	config.Title = strings.TrimSpace(config.Title + " " + headline)
	payload := slack.CreateJSONPayload(&config, details)
	if !config.Token.IsAPIToken() {
		_, err := postJSON(ctx, m.transport, config.Token.WebhookURL(), "", payload)
		return err
	}
	reply, err := postJSON(ctx, m.transport, "https://slack.com/api/chat.postMessage", config.Token.Authorization(), payload)
	var answer slack.APIResponse
	if err == nil && (json.Unmarshal(reply, &answer) != nil || !answer.Ok) {
		return fmt.Errorf("not accepted: %s", cmp.Or(answer.Error, "the reply is not Slack's"))
	}
	return err
}

// escapeForSlack keeps a sitemap's text from making a link or calling <!channel>.
func escapeForSlack(text string) string {
	return strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;").Replace(text)
}

func telegramChats(address *url.URL) ([]Destination, error) {
	var parsed telegram.Service
	if parsed.Initialize(address, nil) != nil || slices.Contains(parsed.Config.Chats, "") {
		return nil, words.Fail("alert.bad-telegram")
	}
	config := parsed.Config
	var destinations []Destination
	for _, chat := range config.Chats {
		payload := telegram.SendMessagePayload{ID: chat, DisablePreview: true, DisableNotification: !config.Notification}
		if id, thread, found := strings.Cut(chat, ":"); found {
			number, err := strconv.Atoi(thread)
			if err != nil {
				return nil, words.Fail("alert.bad-telegram")
			}
			payload.ID = id
			payload.MessageThreadID = &number
		}
		destinations = append(destinations, Destination{
			Name:        "Telegram",
			Fingerprint: fingerprint("telegram", chat),
			Pace:        chatPace,
			send: func(ctx context.Context, m message) error {
				payload := payload
				payload.Text = m.textWithLink()
				return sendTelegram(ctx, m.transport, config.Token, payload)
			},
		})
	}
	return destinations, nil
}

func sendTelegram(ctx context.Context, transport http.RoundTripper, token string, payload telegram.SendMessagePayload) error {
	reply, err := postJSON(ctx, transport, "https://api.telegram.org/bot"+token+"/sendMessage", "", payload)
	var answer struct {
		OK          bool   `json:"ok"`
		Description string `json:"description"`
		Parameters  struct {
			RetryAfter int32 `json:"retry_after"`
		} `json:"parameters"`
	}
	if json.Unmarshal(reply, &answer) != nil && err != nil {
		return err
	}
	if answer.OK {
		return nil
	}
	failure := &model.SendError{}
	errors.As(err, &failure)
	failure.Reason = "not accepted: " + cmp.Or(answer.Description, "the reply is not Telegram's")
	failure.RetryAfter = max(failure.RetryAfter, time.Duration(answer.Parameters.RetryAfter)*time.Second)
	return failure
}
