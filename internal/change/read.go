package change

import (
	"context"

	"github.com/sitemapctl/sitemapctl/internal/audit"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
)

// Read takes a snapshot of target. If there are gaps, told in lang, there is no
// snapshot: a failed download must never pass for removed pages.
func Read(ctx context.Context, target string, opts audit.Options, lang words.Lang) (*Snapshot, []Gap, error) {
	snapshot := new(Snapshot)
	opts.OnEntry = func(e audit.Listed) error {
		snapshot.Add(e.Loc, e.LastMod)
		return nil
	}
	result, err := audit.Run(ctx, target, opts)
	if err != nil {
		return nil, nil, err
	}
	if err := ctx.Err(); err != nil {
		return nil, nil, err
	}
	if gaps := Gaps(result.Report(lang)); len(gaps) > 0 {
		return nil, gaps, nil
	}
	return snapshot, nil, nil
}
