package spool

import (
	"math/rand/v2"
	"path/filepath"
	"reflect"
	"strconv"
	"strings"
	"testing"

	"github.com/sitemapctl/sitemapctl/internal/read/entry"
)

func sample(i int) *entry.Entry {
	e := &entry.Entry{Loc: strings.Repeat("x", i%700) + strconv.Itoa(i), Priority: "0.5"}
	if i%3 == 0 {
		e.Extensions = []entry.Element{entry.Image("i.jpg"), entry.Alternate{Hreflang: "es", Href: e.Loc}.Element()}
	}
	return e
}

func TestEntriesComeBackInAnyOrder(t *testing.T) {
	var s Spool
	defer s.Close()
	refs := make([]Ref, 6000)
	inOrder := make([]int, len(refs))
	for i := range refs {
		var err error
		refs[i], err = s.Append(sample(i))
		if err != nil {
			t.Fatal(err)
		}
		inOrder[i] = i
	}
	if s.flushed == 0 || len(s.tail) == 0 {
		t.Fatal("the entries should be partly on disk")
	}
	for _, order := range [][]int{inOrder, rand.New(rand.NewPCG(1, 2)).Perm(len(refs))} {
		visited := 0
		err := s.Each(len(order), func(i int) Ref { return refs[order[i]] }, func(i int, e *entry.Entry) error {
			visited++
			if !reflect.DeepEqual(e, sample(order[i])) {
				t.Fatalf("entry %d came back as %+v", order[i], e)
			}
			return nil
		})
		if err != nil || visited != len(refs) {
			t.Errorf("visited %d: %v", visited, err)
		}
	}
}

func TestNoRoomForTheTemporaryFile(t *testing.T) {
	missing := filepath.Join(t.TempDir(), "missing")
	t.Setenv("TMPDIR", missing)
	t.Setenv("TMP", missing)
	var s Spool
	if _, err := s.Append(&entry.Entry{Loc: strings.Repeat("x", tailSize)}); err == nil || !strings.Contains(err.Error(), missing) {
		t.Errorf("got %v", err)
	}
}
