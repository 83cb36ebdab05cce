package notify

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"mime"
	"net/url"
	"slices"
	"strconv"
	"strings"

	// The services are imported one by one, because shoutrrr's router would link all the others into every command.
	"github.com/nicholas-fedor/shoutrrr/pkg/services/chat/slack"
	"github.com/nicholas-fedor/shoutrrr/pkg/services/chat/telegram"
	"github.com/nicholas-fedor/shoutrrr/pkg/services/email/smtp"

	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/internal/watch/model"
)

// shoutrrr's services change their own settings as they send, so each message gets a new one.

func email(address *url.URL) ([]Destination, error) {
	var parsed smtp.Service
	if parsed.Initialize(address, nil) != nil || slices.Contains(parsed.Config.ToAddresses, "") {
		return nil, words.Fail("alert.bad-smtp")
	}
	var destinations []Destination
	for _, to := range parsed.Config.ToAddresses {
		destinations = append(destinations, Destination{
			Name: "smtp://" + address.Host,
			// The server is left out, so that queued alerts are still sent after a wrong server is corrected.
			Fingerprint: fingerprint("smtp", to),
			send: func(ctx context.Context, _ model.Alert, text string) error {
				var service smtp.Service
				if err := service.Initialize(address, nil); err != nil {
					return err
				}
				// shoutrrr writes headers and HTML without escaping them.
				headline, _, _ := strings.Cut(text, "\n")
				config := service.Config
				config.ToAddresses = []string{to}
				config.UseHTML = false
				config.FromName = mime.QEncoding.Encode("utf-8", cmp.Or(config.FromName, "sitemapctl"))
				config.Subject = mime.BEncoding.Encode("utf-8", strings.TrimSpace(config.Subject+" "+headline))
				return callWithContext(ctx, func() error { return service.Send(text, nil) })
			},
		})
	}
	return destinations, nil
}

func slackChannel(address *url.URL) ([]Destination, error) {
	if new(slack.Service).Initialize(address, nil) != nil {
		return nil, words.Fail("alert.bad-slack")
	}
	return []Destination{{
		Name:        "slack",
		Fingerprint: fingerprint(address.String()),
		send: func(ctx context.Context, _ model.Alert, text string) error {
			var service slack.Service
			if err := service.Initialize(address, nil); err != nil {
				return err
			}
			// The title is what a phone's notification shows.
			headline, details, _ := strings.Cut(escapeForSlack(text), "\n")
			service.Config.Title = strings.TrimSpace(service.Config.Title + " " + headline)
			return callWithContext(ctx, func() error { return service.Send(details, nil) })
		},
	}}, nil
}

// escapeForSlack keeps a sitemap's text from making a link or calling <!channel>.
func escapeForSlack(text string) string {
	return strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;").Replace(text)
}

// telegramChats takes shoutrrr's address and message, but does the sending:
// shoutrrr reports success when Telegram cannot be reached or answers no JSON.
func telegramChats(address *url.URL) ([]Destination, error) {
	var parsed telegram.Service
	if parsed.Initialize(address, nil) != nil || slices.Contains(parsed.Config.Chats, "") {
		return nil, words.Fail("alert.bad-telegram")
	}
	config := parsed.Config
	var destinations []Destination
	for _, chat := range config.Chats {
		message := telegram.SendMessagePayload{ID: chat, DisablePreview: true, DisableNotification: !config.Notification}
		if id, thread, found := strings.Cut(chat, ":"); found {
			number, err := strconv.Atoi(thread)
			if err != nil {
				return nil, words.Fail("alert.bad-telegram")
			}
			message.ID = id
			message.MessageThreadID = &number
		}
		destinations = append(destinations, Destination{
			Name:        "telegram",
			Fingerprint: fingerprint("telegram", chat),
			send: func(ctx context.Context, _ model.Alert, text string) error {
				message := message
				message.Text = text
				return sendTelegram(ctx, config.Token, message)
			},
		})
	}
	return destinations, nil
}

func sendTelegram(ctx context.Context, token string, message telegram.SendMessagePayload) error {
	reply, err := postJSON(ctx, "https://api.telegram.org/bot"+token+"/sendMessage", message)
	var answer struct {
		OK          bool   `json:"ok"`
		Description string `json:"description"`
	}
	if json.Unmarshal(reply, &answer) != nil && err != nil {
		return err
	}
	if !answer.OK {
		return fmt.Errorf("not accepted: %s", cmp.Or(answer.Description, "the reply is not Telegram's"))
	}
	return nil
}
