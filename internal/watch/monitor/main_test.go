package monitor_test

import (
	"testing"

	"github.com/sitemapctl/sitemapctl/internal/testkit/watchtest"
)

func TestMain(m *testing.M) { watchtest.Main(m, 6) }
