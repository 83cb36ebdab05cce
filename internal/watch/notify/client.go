package notify

import (
	"context"
	netmail "net/mail"
	"net/url"
	"slices"
	"strings"
	"unicode"

	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/site/fetch"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/internal/watch/model"
)

const mailto = "mailto:"

// ParseClientAddress reads a client's destination, and gives it in the form that is stored: one for each
// mailbox that it names. Unless allowPrivate, it refuses a host that is plainly private.
func ParseClientAddress(text string, allowPrivate bool) ([]string, error) {
	text = strings.TrimSpace(text)
	if strings.HasPrefix(strings.ToLower(text), mailto) {
		list, _, _ := strings.Cut(text[len(mailto):], "?")
		return parseMailboxes(weburl.Unescape(strings.TrimPrefix(list, "//")))
	}
	if !strings.Contains(text, "://") && strings.Contains(text, "@") {
		return parseMailboxes(text)
	}
	address, err := url.Parse(text)
	if err != nil || address.Hostname() == "" || !slices.Contains([]string{"http", "https", "slack", "telegram"}, address.Scheme) || strings.ContainsFunc(text, unicode.IsSpace) {
		return nil, words.Fail("clients.notify.bad")
	}
	if host := strings.ToLower(address.Hostname()); strings.HasPrefix(address.Scheme, "http") && !allowPrivate && weburl.IsPrivateHost(host) {
		return nil, words.Fail("clients.notify.private", words.Text("host", host))
	}
	destinations, err := Parse(text)
	if len(destinations) > 1 {
		err = words.Fail("clients.notify.one-chat")
	}
	return []string{text}, err
}

func parseMailboxes(list string) (addresses []string, err error) {
	mailboxes, err := netmail.ParseAddressList(strings.Trim(strings.ReplaceAll(list, ";", ","), ",. "))
	if err != nil {
		return nil, words.Fail("clients.notify.bad-mailbox")
	}
	for _, mailbox := range mailboxes {
		// A name that needed quotes would not be read back.
		if _, err := netmail.ParseAddress(mailbox.Address); err != nil {
			return nil, words.Fail("clients.notify.bad-mailbox")
		}
		addresses = append(addresses, mailto+mailbox.Address)
	}
	return addresses, nil
}

// Shown is a recipient's address without its secret. The last characters of a long
// address are shown, so that two webhooks on one host can be told apart.
func Shown(recipient model.Recipient) string {
	const shortestWithEnding, endingSize = 16, 3
	mask := weburl.TokenMask
	address, err := url.Parse(recipient.Address)
	switch {
	case strings.HasPrefix(recipient.Address, mailto):
		return recipient.Address
	case err != nil || recipient.Address == "":
		return mask
	case !strings.HasPrefix(address.Scheme, "http"):
		return address.Scheme + "://" + mask
	case address.User == nil && address.RequestURI() == "/":
		return recipient.Address
	}
	if rest := address.RequestURI(); len(rest) >= shortestWithEnding {
		mask += rest[len(rest)-endingSize:]
	}
	return address.Scheme + "://" + address.Host + "/" + mask
}

// ReasonIn translates the reasons for a failure that are ours. What a server said stays as it is.
func ReasonIn(lang words.Lang, reason string) string {
	for _, key := range []string{"clients.reason.no-mail", "clients.reason.private", "clients.reason.unreadable"} {
		if reason == words.English.Say(key) {
			return lang.Say(key)
		}
	}
	return reason
}

// Outbox is how a process reaches its clients.
type Outbox struct {
	// Mail is nil if the process has no mail server.
	Mail *MailServer
	// Fetch says whether private addresses may be reached.
	Fetch fetch.Options
}

// To is the destination for a recipient. If the recipient cannot be reached, sending to it fails with the reason.
func (o Outbox) To(recipient model.Recipient) Destination {
	failing := func(key string) Destination {
		return Destination{send: func(context.Context, message) error { return words.Fail(key) }}
	}
	// The reasons for failures are stored, so they must not give away an address that is stored encrypted.
	if mailbox, ok := recipient.Mailbox(); ok {
		if o.Mail == nil {
			return failing("clients.reason.no-mail")
		}
		to := o.Mail.destination(mailbox)
		to.secrets = append(to.secrets, mailbox)
		return to
	}
	destinations, err := Parse(recipient.Address)
	if err != nil {
		return failing("clients.reason.unreadable")
	}
	to := destinations[0]
	to.transport = fetch.Guarded(o.Fetch)
	return to
}
