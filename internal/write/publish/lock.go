package publish

import (
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
)

// lock waits until no other run has dir. The system releases the lock of a killed process.
func lock(ctx context.Context, dir string, onWait func()) (unlock func(), err error) {
	// Locking the folder itself leaves nothing in it for the web server to serve.
	guard := flock.New(dir, flock.SetFlag(os.O_RDONLY))
	locked, err := guard.TryLock()
	if err != nil { // Windows and NFS can lock only files.
		guard = flock.New(lockFile(dir), flock.SetPermissions(0o666))
		locked, err = guard.TryLock()
	}
	if err == nil && !locked {
		if onWait != nil {
			onWait()
		}
		_, err = guard.TryLockContext(ctx, 20*time.Millisecond)
	}
	return func() { _ = guard.Close() }, err
}

func lockFile(dir string) string {
	if absolute, err := filepath.Abs(dir); err == nil {
		dir = absolute
	}
	if resolved, err := filepath.EvalSymlinks(dir); err == nil {
		dir = resolved
	}
	return filepath.Join(os.TempDir(), fmt.Sprintf("sitemapctl-%.8x.lock", sha256.Sum256([]byte(dir))))
}
