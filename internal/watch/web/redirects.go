package web

import (
	"context"
	"errors"
	"strings"
	"time"

	"github.com/sitemapctl/sitemapctl/internal/compare/redirects"
	"github.com/sitemapctl/sitemapctl/internal/inventory"
	"github.com/sitemapctl/sitemapctl/internal/read/fetched"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/internal/watch/model"
	"github.com/sitemapctl/sitemapctl/internal/watch/monitor"
	pagelist "github.com/sitemapctl/sitemapctl/internal/write/source"
)

// maxOldURLs bounds what one check of redirects holds in memory.
const maxOldURLs = 200_000

// redirectsTask checks a migration. Its options are untrusted, so no target is a path or a private address.
type redirectsTask struct {
	options inventory.Options
	now     func() time.Time
	newSite string
	// newLists has the file that stands in for the new site's sitemap, if there is one.
	newLists []upload
	// The old URLs are gathered from each of these that is set.
	oldSite  monitor.Target
	oldFiles []upload
	maps     []upload

	result *redirects.Result
	// notes tell what was left out of the old URLs.
	notes []words.Message
}

func (t *redirectsTask) rows() int {
	if t.result == nil {
		return 0
	}
	return len(t.result.URLs)
}

func (t *redirectsTask) run(ctx context.Context, j *job) error {
	defer j.dropFiles()
	site, err := t.openSite(ctx, j)
	if err != nil {
		return err
	}
	defer site.Close()
	check := redirects.Options{Now: t.now()}
	for _, file := range t.maps {
		check.Map, err = redirects.ReadMap(file.open(), site.Home)
		if err != nil {
			return words.Wrap(err, "redirects.map.unreadable", words.Text("file", file.name))
		}
	}
	options := t.options
	options.OnProgress = j.reporter("tools.stage.old")
	old, err := t.readOld(ctx, site, options)
	if err != nil {
		return err
	}
	check.OnProgress = j.reporter("tools.stage.follow")
	t.result = redirects.Check(ctx, old, site, check)
	t.result.Remarks = append(t.result.Remarks, t.notes...)
	return nil
}

// openSite shares the memory budget only while it reads. The rest of the job may last hours, and must not hold up the watched sites.
func (t *redirectsTask) openSite(ctx context.Context, j *job) (*redirects.Site, error) {
	var site *redirects.Site
	var gaps []inventory.Gap
	target, name, options := t.newSite, t.newSite, t.options
	err := j.readInBudget(ctx, "tools.stage.new", func(ctx context.Context, onProgress func(fetched.Progress)) (err error) {
		if site != nil {
			site.Close()
		}
		for _, list := range t.newLists {
			target, name = uploadTarget, list.name
			options.Stdin = list.open()
			options.URL = t.newSite
		}
		options.OnProgress = onProgress
		site, gaps, err = redirects.OpenSite(ctx, target, options)
		return err
	})
	if err := redirects.ExplainOpening(name, gaps, renamed(err, name)); err != nil {
		return nil, detailedError{err, renamedAll(gapMessages(gaps), name)}
	}
	return site, nil
}

func gapMessages(gaps []inventory.Gap) (messages []words.Message) {
	for _, gap := range gaps {
		messages = append(messages, words.New("tools.about", words.Text("file", gap.Source), words.Nested("what", gap.Message())))
	}
	return messages
}

func (t *redirectsTask) readOld(ctx context.Context, site *redirects.Site, options inventory.Options) (*redirects.Old, error) {
	old := new(redirects.Old)
	list := pagelist.ListOptions{Options: options, Site: site.Home}
	if address := t.oldSite.URL; address != "" {
		list.Fetch = site.OptionsForOld(address)
		list.Fetch.Header = t.oldSite.Apply(model.Settings{Header: list.Fetch.Header}).Header
		if err := t.addOld(ctx, old, address, address, list); err != nil {
			return nil, err
		}
	}
	for _, file := range t.oldFiles {
		list.Stdin = file.open()
		if err := t.addOld(ctx, old, uploadTarget, file.name, list); err != nil {
			return nil, err
		}
	}
	return old, nil
}

// addOld reads one source of old URLs, and calls an upload by its name in whatever it reports.
func (t *redirectsTask) addOld(ctx context.Context, old *redirects.Old, target, name string, options pagelist.ListOptions) error {
	notes, problems, err := pagelist.OldURLs(ctx, target, options, old, maxOldURLs)
	if err != nil {
		return detailedError{renamed(err, name), renamedAll(problems, name)}
	}
	for _, note := range notes {
		t.notes = append(t.notes, words.New("tools.about", words.Text("file", name), words.Nested("what", note)))
	}
	return nil
}

// renamed calls an upload by its name, where an error has "-".
func renamed(err error, name string) error {
	worded, ok := errors.AsType[*words.Error](err)
	if !ok {
		return err
	}
	return &words.Error{Message: renamedAll([]words.Message{worded.Message}, name)[0], Cause: renamed(worded.Cause, name)}
}

func renamedAll(messages []words.Message, name string) (all []words.Message) {
	for _, m := range messages {
		all = append(all, words.New(m.Key, words.MapText(m.Args, func(text string) string {
			if rest, isUpload := strings.CutPrefix(text, uploadTarget); isUpload && (rest == "" || rest[0] == ':') {
				return name + rest
			}
			return text
		})...))
	}
	return all
}
