//go:build unix

package cli

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"testing"
)

func TestOutputIsReplacedWholeThroughALinkAndKeepsItsMode(t *testing.T) {
	dir := t.TempDir()
	path, link := filepath.Join(dir, "report"), filepath.Join(dir, "latest")
	if err := errors.Join(os.WriteFile(path, []byte("old"), 0o600), os.Symlink("report", link)); err != nil {
		t.Fatal(err)
	}
	out, err := prepareOutput(link, nil)
	if err != nil {
		t.Fatal(err)
	}
	for _, step := range []struct {
		failure error
		want    string
	}{{io.ErrShortWrite, "old"}, {nil, "new"}} {
		err := out.write(func(w io.Writer) error {
			_, err := io.WriteString(w, "new")
			return errors.Join(err, step.failure)
		})
		content, _ := os.ReadFile(path)
		files, _ := os.ReadDir(dir)
		if !errors.Is(err, step.failure) || string(content) != step.want || len(files) != 2 {
			t.Errorf("error %v, content %q, files %v", err, content, files)
		}
	}
	if info, err := os.Stat(path); err != nil || info.Mode().Perm() != 0o600 {
		t.Errorf("%v, %v", info, err)
	}
}
