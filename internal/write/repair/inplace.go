package repair

import (
	"io"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/sitemapctl/sitemapctl/internal/inventory"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
)

// whyNotInPlace is the error to give rather than replace a file, where Dir holds the
// input and the result lacks some of its pages. It is nil if files may be replaced.
func (r *repairer) whyNotInPlace(inv *inventory.Inventory) error {
	if inv.Complete() && r.firstMisread == nil || !r.holdsInput(inv) {
		return nil
	}
	dir := words.Text("dir", r.Dir)
	if !inv.Complete() {
		gap := inv.Gaps[0]
		return words.Fail("fix.in-place.unread", dir, words.Text("source", gap.Source), words.Nested("why", gap.Message()))
	}
	at := r.firstMisread
	return words.Fail("fix.in-place.misread", dir, words.Text("source", at.source), words.Number("line", at.line), words.Nested("why", at.why))
}

// holdsInput reports whether Dir has a file that was read, under any name.
// A file with the name of a child that could not be downloaded completely counts too.
func (r *repairer) holdsInput(inv *inventory.Inventory) bool {
	dir, err := os.Stat(r.Dir)
	if err != nil {
		return false
	}
	for _, file := range inv.Files {
		source := file.Source
		address, problem := weburl.Parse(source)
		switch {
		case problem == weburl.None:
			_, err := os.Lstat(filepath.Join(r.Dir, path.Base(address.Path())))
			if err == nil && file.Parent != nil && file.Trouble != nil {
				return true
			}
		case source == "-":
			if isFileOf(r.Audit.Stdin, r.Dir) {
				return true
			}
		default:
			target, _ := filepath.EvalSymlinks(source)
			if isSameFile(dir, filepath.Dir(source)) || target != "" && isSameFile(dir, filepath.Dir(target)) {
				return true
			}
		}
	}
	return false
}

func isSameFile(info os.FileInfo, path string) bool {
	other, err := os.Stat(path)
	return err == nil && os.SameFile(info, other)
}

// isFileOf reports whether a stream is a file of the folder.
func isFileOf(stream io.Reader, dir string) bool {
	file, ok := stream.(*os.File)
	if !ok {
		return false
	}
	info, err := file.Stat()
	entries, _ := os.ReadDir(dir)
	return err == nil && slices.ContainsFunc(entries, func(e os.DirEntry) bool { return isSameFile(info, filepath.Join(dir, e.Name())) })
}
