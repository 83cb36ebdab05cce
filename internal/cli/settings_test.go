package cli

import (
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

func settingsOf(t *testing.T, text string) ([]setting, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), usualSettingsFile)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return readSettings(path)
}

func TestSettingsAsWindowsSavesThem(t *testing.T) {
	const text = "# Configuración\r\nignore = ['url-unescaped:/año/**']\r\n"
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	if err != nil {
		t.Fatal(err)
	}
	want := []setting{{name: "ignore", values: []string{"url-unescaped:/año/**"}, isList: true, line: 2}}
	for _, saved := range []string{text, "\ufeff" + text, utf16} {
		if got, err := settingsOf(t, saved); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%q: got %v, %v", saved, got, err)
		}
	}
}
