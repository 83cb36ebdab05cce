package web

import (
	"archive/zip"
	"context"
	"io"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/read/date"
	"github.com/sitemapctl/sitemapctl/internal/read/fetched"
	"github.com/sitemapctl/sitemapctl/internal/text/slug"
	"github.com/sitemapctl/sitemapctl/internal/write/publish"
	"github.com/sitemapctl/sitemapctl/internal/write/repair"
	"github.com/sitemapctl/sitemapctl/internal/write/tidy"
)

// unknownStem names the repair of a text whose file is not known. If it were named
// "sitemap", someone might publish it over the site's index.
const unknownStem = "sitemap-repaired"

// repairTask reads the target of a check again, and repairs it.
type repairTask struct {
	check *check
	// moves and dates are the choices as the form sent them, and rewrites and order what they mean.
	moves    []string
	dates    string
	rewrites []tidy.Rewrite
	order    date.Order

	result *repair.Result
	// rejects has the first listedExamples of the rejected entries.
	rejects []reject
	// archive is nil if no entry was left.
	archive *scratchFile
}

type reject struct {
	rule string
	repair.Example
}

func (t *repairTask) rows() int { return len(t.rejects) }

// isAddressKnown is false if the place of the old file is only guessed from its name and its URLs.
func (t *repairTask) isAddressKnown() bool {
	return t.check.sent == nil || t.check.options.URL != "" && !strings.HasSuffix(t.check.options.URL, "/")
}

func (t *repairTask) run(ctx context.Context, j *job) error {
	defer func() {
		if t.archive != nil {
			j.files = scratchFiles{t.archive}
		}
	}()
	return j.readInBudget(ctx, "tools.stage.repair", t.repair)
}

// repair may be called again after it was cut short, so it drops what an earlier call left.
func (t *repairTask) repair(ctx context.Context, onProgress func(fetched.Progress)) error {
	if t.archive != nil {
		t.archive.close()
	}
	t.archive, t.rejects = nil, nil
	read, err := t.check.optionsToRead()
	if err != nil {
		return err
	}
	read.Pages = false
	read.OnProgress = onProgress
	options := repair.Options{Audit: read, Rewrites: t.rewrites, Order: t.order, OnReject: t.keepReject}
	if !t.isAddressKnown() {
		options.Name = stemOf(t.check.sent.fileName)
	}
	return inScratchFolder(func(folder string) (err error) {
		options.Dir = folder
		t.result, err = repair.Run(ctx, t.check.target, options)
		if err != nil || len(t.result.Files) == 0 {
			return err
		}
		t.archive, err = newScratchFile(func(w io.Writer) error { return archive(w, folder, t.result.Files) })
		return err
	})
}

func (t *repairTask) keepReject(rule string, e repair.Example) {
	if len(t.rejects) < listedExamples {
		t.rejects = append(t.rejects, reject{rule, e})
	}
}

func stemOf(fileName string) string {
	name := strings.TrimSuffix(fileName, ".gz")
	stem := strings.TrimSuffix(name, path.Ext(name))
	if publish.ValidName(stem) {
		return stem
	}
	stem = slug.ASCII(stem)
	if publish.ValidName(stem) {
		return stem
	}
	return unknownStem
}

func archive(w io.Writer, folder string, names []string) error {
	zipped := zip.NewWriter(w)
	add := func(name string) error {
		file, err := os.Open(filepath.Join(folder, name))
		if err != nil {
			return err
		}
		defer file.Close()
		info, err := file.Stat()
		if err != nil {
			return err
		}
		part, err := zipped.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Deflate, Modified: info.ModTime()})
		if err == nil {
			_, err = io.Copy(part, file)
		}
		return err
	}
	for _, name := range names {
		if err := add(name); err != nil {
			return err
		}
	}
	return zipped.Close()
}
