package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/sitemapctl/sitemapctl/internal/watch/monitor"
	"github.com/sitemapctl/sitemapctl/internal/watch/store"
)

func (a *app) workerCommand() *cobra.Command {
	var flags watchFlags
	cmd := a.newCommand("worker", 0, 0, func(ctx context.Context, _ []string) error {
		if !store.IsPostgres(flags.db) {
			return misuse("watch.needs-postgres")
		}
		return a.watch(ctx, flags, func(ctx context.Context, _ *monitor.Monitor) error {
			<-ctx.Done()
			return nil
		})
	})
	flags.addTo(cmd)
	requireFlag(cmd, "db")
	return cmd
}
