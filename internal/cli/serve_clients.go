package cli

import (
	"log/slog"

	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/render"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/internal/watch/notify"
)

// forClients gives the mail server, which may be nil, and the look of the reports.
func (f *watchFlags) forClients() (server *notify.MailServer, look render.Options, err error) {
	server = notify.MailServerAmong(f.notify)
	if f.smtp != "" {
		server, err = notify.ParseMailServer(f.smtp)
		if err != nil {
			return nil, look, err
		}
	}
	if server != nil {
		server = server.WithDefaultName(f.brand)
	}
	look = render.Options{Brand: f.brand, Version: currentVersion()}
	if f.logo != "" {
		look.Logo, err = readLogo(f.logo)
		if err != nil {
			return nil, look, words.Wrap(err, "logo.refused", words.Text("file", f.logo))
		}
	}
	return server, look, nil
}

// maskTokens keeps the ?token= of a watched address out of the log.
func maskTokens(_ []string, attr slog.Attr) slog.Attr {
	text := attr.Value.String()
	if masked := weburl.MaskTokens(text); masked != text {
		attr.Value = slog.StringValue(masked)
	}
	return attr
}
