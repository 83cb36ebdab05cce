package cli

import (
	"crypto/rand"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/natefinch/atomic"

	"github.com/sitemapctl/sitemapctl/internal/text/words"
)

// outputFile is a file that --output names. It is replaced whole or not at all.
type outputFile struct {
	// name is as typed, and path where its symbolic links lead.
	name, path string
	// old is nil if there is no such file yet.
	old fs.FileInfo
}

// prepareOutput finds out now, before a long run, whether name can be written.
// It refuses to replace any of the inputs.
func prepareOutput(name string, inputs []string) (*outputFile, error) {
	out := &outputFile{name: name, path: name}
	return out, out.explain(out.prepare(inputs))
}

func (o *outputFile) prepare(inputs []string) error {
	old, err := os.Stat(o.name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return err
	case old.IsDir():
		return words.Fail("common.is-folder")
	case !old.Mode().IsRegular():
		o.old = old
		return nil
	default:
		o.old = old
		for _, input := range inputs {
			if info, err := os.Stat(input); err == nil && os.SameFile(info, old) {
				return words.Fail("check.output-is-input")
			}
		}
		o.path, err = filepath.EvalSymlinks(o.name)
		if err != nil {
			return err
		}
	}
	draft, err := o.createDraft()
	if err != nil {
		return err
	}
	return errors.Join(draft.Close(), os.Remove(draft.Name()))
}

// createDraft leaves the permissions to the umask, which os.CreateTemp would not.
func (o *outputFile) createDraft() (*os.File, error) {
	name := filepath.Join(filepath.Dir(o.path), "."+program+"-"+rand.Text())
	return os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
}

func (o *outputFile) write(content func(io.Writer) error) error {
	if o.old != nil && !o.old.Mode().IsRegular() { // a device or a pipe
		file, err := os.OpenFile(o.path, os.O_WRONLY, 0)
		if err != nil {
			return o.explain(err)
		}
		return o.explain(errors.Join(content(file), file.Close()))
	}
	draft, err := o.createDraft()
	if err != nil {
		return o.explain(err)
	}
	defer os.Remove(draft.Name())
	if o.old != nil {
		_ = draft.Chmod(o.old.Mode().Perm()) // some file systems have no permissions
	}
	if err := errors.Join(content(draft), draft.Sync(), draft.Close()); err != nil {
		return o.explain(err)
	}
	return o.explain(atomic.ReplaceFile(draft.Name(), o.path))
}

func (o *outputFile) explain(err error) error {
	if err == nil {
		return nil
	}
	return words.Wrap(err, "check.cannot-write", words.Text("file", o.name))
}

// isStream reports whether name is the file that w already writes to, as /dev/stdout is.
func isStream(name string, w io.Writer) bool {
	named, err := os.Stat(name)
	open := statOf(w)
	return err == nil && open != nil && os.SameFile(named, open)
}

// statOf is nil for a writer that is no file.
func statOf(w io.Writer) fs.FileInfo {
	if file, ok := w.(*os.File); ok {
		if info, err := file.Stat(); err == nil {
			return info
		}
	}
	return nil
}
