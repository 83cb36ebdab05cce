package watchtest

import (
	"io"
	"log/slog"
	"strings"
	"sync"
	"testing"
)

// Log writes to the test's output.
func Log(t *testing.T) *slog.Logger {
	t.Helper()
	return slog.New(slog.NewTextHandler(t.Output(), nil))
}

// LogBuffer keeps what is logged, so that a test can read it while the service runs.
type LogBuffer struct {
	mu   sync.Mutex
	text strings.Builder
}

// Logger writes to the buffer and to the test's output.
func (b *LogBuffer) Logger(t *testing.T) *slog.Logger {
	t.Helper()
	return slog.New(slog.NewTextHandler(io.MultiWriter(b, t.Output()), nil))
}

func (b *LogBuffer) Write(p []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.Write(p)
}

func (b *LogBuffer) String() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.String()
}
