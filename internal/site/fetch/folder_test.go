package fetch

import (
	"os"
	"path/filepath"
	"testing"
)

// newFolder makes a site in which each file holds its own name, with a secret beside it.
func newFolder(t *testing.T, base string, names ...string) (*Folder, string) {
	dir := filepath.Join(t.TempDir(), "public")
	for _, name := range append(names, "../secret.xml", "index.html") {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(name), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	folder, err := OpenFolder(dir, at(base))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { folder.Close() })
	return folder, dir
}

func TestFolderMapsAddressesToFiles(t *testing.T) {
	folder, _ := newFolder(t, "/shop/", "a.html", "b/index.html", "niño y.html", "s.xml", "c.html", "c/d.html")
	for address, want := range map[string]string{
		"/shop/":                     "index.html",
		"/shop":                      "index.html",
		"/shop/a":                    "a.html",
		"/shop/a.html?x#y":           "a.html",
		"/shop/a/":                   "disk/missing",
		"/shop/a.html/x":             "disk/missing",
		"/shop/b":                    "b/index.html",
		"/shop/b/":                   "b/index.html",
		"/shop/c":                    "c.html",
		"/shop/ni%C3%B1o%20y":        "niño y.html",
		"/shop/b/../s.xml":           "s.xml",
		"/s.xml":                     "disk/elsewhere",
		"http://cdn.example/shop/a":  "disk/elsewhere",
		"/shop/../secret.xml":        "disk/elsewhere",
		"/shop/%2e%2e/secret.xml":    "disk/elsewhere",
		"/shop/..%2fsecret.xml":      "disk/missing",
		"/shop/..%5Csecret.xml":      "disk/missing",
		"/shop/s.xml%00":             "disk/missing",
		"/shop//shop/../../a/secret": "disk/missing",
	} {
		if _, got := get(t, folder, address, Page); got != want {
			t.Errorf("%s gives %q, want %q", address, got, want)
		}
	}
	expect(t, folder, "/shop/a", "disk/missing")
	if response, _ := get(t, folder, "/shop/b", Page); response.URL.Rest != "/shop/b/" {
		t.Errorf("the links of /shop/b would be resolved against %s", response.URL.Rest)
	}
}

func TestFolderFollowsNoLinkOut(t *testing.T) {
	folder, dir := newFolder(t, "/", "s.xml")
	for name, target := range map[string]string{"in.xml": "s.xml", "out.xml": "../secret.xml", "up": ".."} {
		if err := os.Symlink(target, filepath.Join(dir, name)); err != nil {
			t.Skip("no symbolic links here:", err)
		}
	}
	expect(t, folder, "/in.xml", "s.xml")
	expect(t, folder, "/out.xml", "disk/unreadable")
	expect(t, folder, "/up/secret.xml", "disk/unreadable")
}

func TestBesideTakesTheLongestTailOnDisk(t *testing.T) {
	folder, _ := newFolder(t, "", "es/s.xml", "s.xml")
	for address, want := range map[string]string{
		"/maps/es/s.xml": "es/s.xml", "/maps/en/s.xml": "s.xml", "/../secret.xml": "disk/missing", "/": "disk/missing",
	} {
		response, err := folder.Beside(at(address))
		if got := outcome(t, response, err); got != want {
			t.Errorf("%s gives %q, want %q", address, got, want)
		}
	}
}
