//go:build unix

package fetch

import (
	"path/filepath"
	"syscall"
	"testing"
)

func TestFolderDoesNotWaitOnAPipe(t *testing.T) {
	folder, dir := newFolder(t, "/")
	if err := syscall.Mkfifo(filepath.Join(dir, "s.xml"), 0o644); err != nil {
		t.Fatal(err)
	}
	expect(t, folder, "/s.xml", "disk/not-a-file")
}
