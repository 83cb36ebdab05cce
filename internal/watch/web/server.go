// Package web serves the watch service's pages, the JSON API and the metrics.
package web

import (
	"context"
	"log/slog"
	"net"
	"net/http"
	"strconv"
	"time"

	"github.com/sitemapctl/sitemapctl/internal/render"
	"github.com/sitemapctl/sitemapctl/internal/site/fetch"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/internal/watch/monitor"
	"github.com/sitemapctl/sitemapctl/internal/watch/notify"
	"github.com/sitemapctl/sitemapctl/internal/watch/store"
)

// Server answers for a store.
type Server struct {
	Store *store.Store
	Log   *slog.Logger
	// Fetch is how targets are fetched. They are always treated as untrusted, whatever it says.
	Fetch fetch.Options
	// Token, if set, is asked of everyone. Without it, only loopback names are answered.
	Token string
	// Lang is for a visitor who asks for no language that we speak.
	Lang    words.Lang
	Version string
	// Notifies says that this process sends alerts somewhere.
	Notifies bool
	// Mail sends to the clients' mailboxes. It may be nil.
	Mail *notify.MailServer
	// PublicURL is where people reach the service, with no final slash. It may be empty.
	PublicURL string
	// Brand and Logo put the agency on what its clients see.
	Brand string
	Logo  render.Logo
	Now   func() time.Time
	// Budget bounds the memory of the checks, together with that of the process's runs.
	Budget *monitor.Budget

	jobs   *jobPool
	drafts drafts
}

// Serve answers on listener until ctx ends, and then lets open requests finish for a moment.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	const grace = 2 * time.Second
	work, abandon := context.WithCancel(context.WithoutCancel(ctx))
	s.jobs = newJobPool(work, s.Log, s.Budget)
	defer s.jobs.close()
	defer abandon()
	server := &http.Server{
		Handler:           s.handler(),
		BaseContext:       func(net.Listener) context.Context { return work },
		ErrorLog:          slog.NewLogLogger(s.Log.Handler(), slog.LevelWarn),
		MaxHeaderBytes:    64 << 10,
		ReadHeaderTimeout: 10 * time.Second,
		ReadTimeout:       5 * time.Minute,
		WriteTimeout:      checkTimeout + 5*time.Minute,
		IdleTimeout:       2 * time.Minute,
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	defer time.AfterFunc(grace, abandon).Stop()
	deadline, cancel := context.WithTimeout(context.WithoutCancel(ctx), grace+time.Second)
	defer cancel()
	if server.Shutdown(deadline) != nil {
		return server.Close()
	}
	return nil
}

// pathID is the number in a route. Anything else gives 0, which no site or run has.
func pathID(r *http.Request) int64 {
	id, _ := strconv.ParseInt(r.PathValue("id"), 10, 64)
	return id
}

func seeOther(w http.ResponseWriter, r *http.Request, path string) error {
	http.Redirect(w, r, path, http.StatusSeeOther)
	return nil
}

func sitePath(id int64) string { return "/sites/" + strconv.FormatInt(id, 10) }
