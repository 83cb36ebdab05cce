package cli

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"net"
	"runtime/debug"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/sitemapctl/sitemapctl/internal/engines/consoles"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/site/fetch"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/internal/watch/monitor"
	"github.com/sitemapctl/sitemapctl/internal/watch/notify"
	"github.com/sitemapctl/sitemapctl/internal/watch/store"
	"github.com/sitemapctl/sitemapctl/internal/watch/web"
)

const (
	tokenVariable = "SITEMAPCTL_TOKEN"
	keyVariable   = "SITEMAPCTL_KEY"
	// A token of shortestToken characters is too long to guess, so failed sign-ins need no lockout.
	shortestToken = 16
	// stopTimeout is the longest that stopping may take. Another process takes over
	// what is unfinished by then, as it does after a kill.
	stopTimeout = 5 * time.Second
	// memoryLimit makes the garbage collector work harder as the runs near their budget.
	memoryLimit = 700 << 20
)

// watchFlags are those that serve and worker share.
type watchFlags struct {
	db                string
	notify            []notify.Destination
	publicURL         string
	smtp, brand, logo string
	fetch             fetch.Options
}

func (f *watchFlags) addTo(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.db, "db", "", "")
	repeatedFlag(cmd, "notify", func(text string) error {
		destinations, err := notify.Parse(text)
		f.notify = append(f.notify, destinations...)
		return err
	})
	cmd.Flags().StringVar(&f.publicURL, "public-url", "", "")
	cmd.Flags().StringVar(&f.smtp, "smtp", "", "")
	cmd.Flags().StringVar(&f.brand, "brand", "", "")
	cmd.Flags().StringVar(&f.logo, "logo", "", "")
	f.fetch = fetch.Defaults()
	fetchFlags(cmd, &f.fetch)
}

func (a *app) serveCommand() *cobra.Command {
	var (
		flags  watchFlags
		listen string
	)
	cmd := a.newCommand("serve", 0, 0, func(ctx context.Context, _ []string) error {
		token := strings.TrimSpace(a.getenv(tokenVariable))
		listener, err := listenOn(ctx, listen, token)
		if err != nil {
			return err
		}
		defer listener.Close()
		return a.watch(ctx, flags, func(ctx context.Context, m *monitor.Monitor) error {
			a.say(words.New("watch.listening", words.Text("url", browserURL(listener.Addr()))))
			server := web.Server{
				Store: m.Store, Log: m.Log, Fetch: m.Fetch, Lang: m.Lang, Now: m.Now, Budget: &m.Budget,
				Token: token, Version: currentVersion(), Notifies: len(m.Notify) > 0,
				Mail: m.Mail, PublicURL: m.PublicURL, Brand: m.Look.Brand, Logo: m.Look.Logo,
			}
			return server.Serve(ctx, listener)
		})
	})
	cmd.Flags().StringVar(&listen, "listen", "127.0.0.1:8080", "")
	flags.addTo(cmd)
	return cmd
}

// watch takes jobs from the database's queue for as long as foreground runs.
func (a *app) watch(ctx context.Context, flags watchFlags, foreground func(context.Context, *monitor.Monitor) error) (err error) {
	if flags.db == "" {
		flags.db, err = store.DefaultPath()
		if err != nil {
			return err
		}
	}
	if flags.publicURL != "" {
		flags.publicURL, err = monitor.ParsePublicURL(flags.publicURL)
		if err != nil {
			return err
		}
	}
	mail, look, err := flags.forClients()
	if err != nil {
		return err
	}
	if a.getenv("GOMEMLIMIT") == "" {
		defer debug.SetMemoryLimit(debug.SetMemoryLimit(memoryLimit))
	}
	log := slog.New(slog.NewTextHandler(a.stderr, &slog.HandlerOptions{ReplaceAttr: maskTokens}))
	defer func(ctx context.Context) {
		if ctx.Err() != nil && errors.Is(err, context.Canceled) {
			err = nil // told to stop while it was starting
		}
	}(ctx)
	db, err := store.Open(ctx, flags.db, log)
	if err != nil {
		return err
	}
	if err := db.UseKey(ctx, strings.TrimSpace(a.getenv(keyVariable))); err != nil {
		_ = db.Close() // the refusal matters more
		return err
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	m := &monitor.Monitor{
		Store: db, Log: log, Fetch: flags.fetch, Notify: flags.notify, Lang: a.lang, Now: time.Now,
		PublicURL: flags.publicURL, Consoles: consoles.CredentialsFrom(a.getenv), Mail: mail, Look: look,
	}
	ended := make(chan error, 1)
	go func() { ended <- cmp.Or(runMonitor(ctx, stop, m, foreground), db.Close()) }()
	<-ctx.Done()
	select {
	case err = <-ended:
	case <-time.After(stopTimeout):
		log.Warn("the database does not answer, so the unfinished runs are left to the next process")
	}
	log.Info("stopped")
	return err
}

// runMonitor calls stop when foreground has ended, and then waits for the runs.
func runMonitor(ctx context.Context, stop func(), m *monitor.Monitor, foreground func(context.Context, *monitor.Monitor) error) error {
	defer stop()
	wait, err := m.Start(ctx)
	if err != nil {
		return err
	}
	m.Log.Info("started", "version", currentVersion(), "database", m.Store.Name(), "destinations", len(m.Notify))
	err = foreground(ctx, m)
	stop()
	wait()
	return err
}

// listenOn opens no port beyond loopback without a token.
func listenOn(ctx context.Context, address, token string) (net.Listener, error) {
	host, _, err := net.SplitHostPort(address)
	switch {
	case err != nil:
		return nil, misuse("watch.bad-listen", words.Text("value", address))
	case token != "" && len(token) < shortestToken:
		return nil, words.Fail("watch.short-token", words.Number("least", shortestToken))
	case token == "" && !weburl.IsLoopbackHost(host):
		return nil, words.Fail("watch.needs-token", words.Text("address", address))
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", address)
	if errors.Is(err, syscall.EADDRINUSE) {
		return nil, words.Fail("watch.address-in-use", words.Text("address", address))
	}
	if err != nil {
		return nil, words.Wrap(err, "watch.cannot-listen", words.Text("address", address))
	}
	if bound, _ := listener.Addr().(*net.TCPAddr); token == "" && !bound.IP.IsLoopback() { // a loopback name resolved to another address
		return nil, errors.Join(words.Fail("watch.needs-token", words.Text("address", bound.String())), listener.Close())
	}
	return listener, nil
}

func browserURL(address net.Addr) string {
	if bound, _ := address.(*net.TCPAddr); bound.IP.IsUnspecified() {
		return "http://localhost:" + strconv.Itoa(bound.Port) + "/"
	}
	return "http://" + address.String() + "/"
}
