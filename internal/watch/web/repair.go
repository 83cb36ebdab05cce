package web

import (
	"archive/zip"
	"context"
	"errors"
	"io"
	"net/http"
	"os"
	"path/filepath"

	"github.com/sitemapctl/sitemapctl/internal/audit"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/internal/write/repair"
)

// The repaired sitemaps end in .xml, so neither name can be one of theirs.
const (
	rejectsFile = "rejected.csv"
	archiveFile = "repaired.zip"
)

type repairView struct {
	ID, Name string
	*repair.Result
}

func (c *check) repairFolder(lang words.Lang) string {
	return filepath.Join(c.folder, "repair-"+lang.String())
}

// repaired reads the check's target again and repairs it, once for each
// language, so that the files are those that the page tells of.
func (s *Server) repaired(w http.ResponseWriter, r *http.Request) (*check, *repair.Result, error) {
	c, err := s.finishedCheck(r)
	if err != nil {
		return nil, nil, err
	}
	lang := s.lang(r)
	c.repairing.Lock()
	defer c.repairing.Unlock()
	if c.repairs[lang] != nil {
		return c, c.repairs[lang], nil
	}
	release, err := s.checks.acquireSlot(w, r)
	if err != nil {
		return nil, nil, err
	}
	defer release()
	ctx, cancel := context.WithTimeout(r.Context(), checkTimeout)
	defer cancel()
	c.repairs[lang], err = c.repair(ctx, lang)
	if _, isForUsers := errors.AsType[*words.Error](err); isForUsers {
		err = refusal{err, http.StatusUnprocessableEntity}
	}
	return c, c.repairs[lang], err
}

func (c *check) repair(ctx context.Context, lang words.Lang) (result *repair.Result, err error) {
	folder := c.repairFolder(lang)
	if err := errors.Join(os.RemoveAll(folder), os.Mkdir(folder, 0o700)); err != nil {
		return nil, err
	}
	err = createFile(filepath.Join(folder, rejectsFile), func(rejects io.Writer) error {
		return c.withInput(func(options audit.Options) (err error) {
			options.Pages = false
			options.Ignore = nil
			result, err = repair.Run(ctx, c.target, repair.Options{Audit: options, Dir: folder, Lang: lang, Rejects: rejects})
			return err
		})
	})
	if err == nil {
		err = createFile(filepath.Join(folder, archiveFile), func(w io.Writer) error { return archive(w, folder, result.Files) })
	}
	if err != nil {
		return nil, err
	}
	return result, nil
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

func (s *Server) repairPage(w http.ResponseWriter, r *http.Request) error {
	c, result, err := s.repaired(w, r)
	if err != nil {
		return err
	}
	return s.show(w, r, http.StatusOK, "repair", repairView{c.ID, c.Name, result})
}

func (s *Server) downloadRepaired(w http.ResponseWriter, r *http.Request) error {
	c, result, err := s.repaired(w, r)
	if err != nil {
		return err
	}
	if len(result.Files) == 0 {
		return refuse(http.StatusNotFound, "web.error.nothing-repaired")
	}
	return c.sendFile(w, r, filepath.Join(c.repairFolder(s.lang(r)), archiveFile), "-"+archiveFile, "application/zip")
}

func (s *Server) downloadRejects(w http.ResponseWriter, r *http.Request) error {
	c, _, err := s.repaired(w, r)
	if err != nil {
		return err
	}
	return c.sendFile(w, r, filepath.Join(c.repairFolder(s.lang(r)), rejectsFile), "-"+rejectsFile, csvType)
}
