package render

import (
	"strings"
	"testing"
)

func TestJSONWithListHasAnItemOnEachLine(t *testing.T) {
	type item struct {
		URL string `json:"url"`
	}
	items := []item{{"/a?b&c"}, {"/d"}}
	for length, list := range []string{"[]", "[\n    {\"url\":\"/a?b&c\"}\n  ]", "[\n    {\"url\":\"/a?b&c\"},\n    {\"url\":\"/d\"}\n  ]"} {
		var got strings.Builder
		err := WriteJSONWithList(&got, item{"/"}, "pages", length, func(i int) item { return items[i] })
		if want := "{\n  \"url\": \"/\",\n  \"pages\": " + list + "\n}\n"; err != nil || got.String() != want {
			t.Errorf("got %q and %v, want %q", got.String(), err, want)
		}
	}
}
