package publish

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/klauspost/compress/gzip"
	"golang.org/x/sync/errgroup"
)

// stagingPath is inside the folder, since only a rename within one file system is atomic.
func (p *publisher) stagingPath(name string) string {
	return filepath.Join(p.Dir, "."+p.Name+".staging", name)
}

// stage writes the files that would change into the staging folder, several at
// once. So a full disk stops the run before the folder has changed.
func (p *publisher) stage(ctx context.Context, files []*planned) error {
	group, failed := errgroup.WithContext(ctx)
	group.SetLimit(min(runtime.GOMAXPROCS(0), 16) + 2) // Some of the goroutines wait for the disk.
	for _, file := range files {
		group.Go(func() error {
			if err := failed.Err(); err != nil {
				return err
			}
			file.Changed = file.isPassing || file.phase == settling || !p.isCurrent(file)
			if !file.Changed || p.DryRun {
				return nil
			}
			return p.writeStaged(file.stagedName(), file.Name, file.render)
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	return ctx.Err()
}

// writeStaged writes the file that is to become name.
func (p *publisher) writeStaged(staged, name string, render func(io.Writer) error) (err error) {
	if err := os.MkdirAll(p.stagingPath(""), 0o777); err != nil {
		return err
	}
	file, err := os.OpenFile(p.stagingPath(staged), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, file.Close()) }()
	if replaced, err := os.Stat(p.path(name)); err == nil {
		_ = file.Chmod(replaced.Mode().Perm()) // Some file systems have no modes.
	}
	if strings.HasSuffix(name, ".gz") {
		err = compress(file, render)
	} else {
		err = render(file)
	}
	if err != nil {
		return err
	}
	return file.Sync()
}

func compress(w io.Writer, render func(io.Writer) error) error {
	buffered := bufio.NewWriter(w)
	compressor := gzip.NewWriter(buffered)
	return errors.Join(render(compressor), compressor.Close(), buffered.Flush())
}

// isCurrent compares after decompression, so that a new compressor changes no file.
func (p *publisher) isCurrent(file *planned) bool {
	old, err := p.open(file.Name)
	if err != nil {
		return false
	}
	defer old.Close()
	if file.render(&comparer{old: old}) != nil {
		return false
	}
	_, err = io.ReadFull(old, make([]byte, 1))
	return errors.Is(err, io.EOF)
}

// comparer is a writer that fails at the first difference from old.
type comparer struct {
	old    io.Reader
	buffer []byte
}

var errDiffers = errors.New("differs")

func (c *comparer) Write(data []byte) (int, error) {
	c.buffer = append(c.buffer[:0], data...)
	if _, err := io.ReadFull(c.old, c.buffer); err != nil || !bytes.Equal(c.buffer, data) {
		return 0, errDiffers
	}
	return len(data), nil
}
