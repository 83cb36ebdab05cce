package catalogue_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/sitemapctl/sitemapctl/internal/judge/catalogue"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/report"
)

func TestEveryDeclaredRuleIsInOneSection(t *testing.T) {
	names, _ := filepath.Glob("rules_*.go")
	var declared, listed []string
	for _, name := range names {
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, 0)
		if err != nil {
			t.Fatal(err)
		}
		for node := range ast.Preorder(file) {
			if field, ok := node.(*ast.KeyValueExpr); ok && types.ExprString(field.Key) == "ID" {
				id, _ := strconv.Unquote(types.ExprString(field.Value))
				declared = append(declared, id)
			}
		}
	}
	for _, rule := range catalogue.All() {
		listed = append(listed, rule.ID)
	}
	slices.Sort(declared)
	slices.Sort(listed)
	if !slices.Equal(slices.Compact(declared), listed) {
		t.Errorf("declared: %v\nlisted: %v", declared, listed)
	}
}

func TestEveryRuleIsComplete(t *testing.T) {
	id := regexp.MustCompile(`^[a-z]+(-[a-z0-9]+)+$`)
	for _, rule := range catalogue.All() {
		levels := rule.Levels.Map(catalogue.AllEngines)
		if !id.MatchString(rule.ID) || rule.Owner == "" || len(levels) == 0 || rule.Bad == "" || rule.Good == "" {
			t.Errorf("%s lacks a good id, an owner, a level or an example", rule.ID)
		}
		for _, engine := range rule.Assumed.List() {
			if levels[engine] == "" {
				t.Errorf("%s assumes a level that %s does not have", rule.ID, engine)
			}
		}
		if published := rule.Levels.Map(^rule.Assumed); len(published) > 0 && len(rule.Sources) == 0 {
			t.Errorf("%s has no source for %v", rule.ID, published)
		}
		if len(rule.YandexNames) > 0 && levels[report.Yandex] == "" || len(rule.GoogleNames) > 0 && levels[report.Google] == "" {
			t.Errorf("%s has a name in the console of an engine that does not object", rule.ID)
		}
	}
}

func TestEveryRuleIsExplained(t *testing.T) {
	for _, rule := range catalogue.All() {
		for _, m := range []words.Message{rule.Title(), rule.Why(), rule.Remedy()} {
			if english, spanish := m.In(words.English), m.In(words.Spanish); english == m.Key || spanish == m.Key || english == spanish {
				t.Errorf("%s: %q, %q", m.Key, english, spanish)
			}
		}
		// A title stands in tables and beside verdicts.
		for _, lang := range words.Langs {
			if title := rule.Title().In(lang); len([]rune(title)) > 64 || strings.HasSuffix(title, ".") {
				t.Errorf("%s: the title %q is too long, or ends in a full stop", rule.ID, title)
			}
		}
	}
}

func TestParseIgnore(t *testing.T) {
	whole, err := catalogue.ParseIgnore(" tag-order ")
	if err != nil || whole.Rule != catalogue.TagOrder || whole.Paths != nil {
		t.Errorf("got %+v, %v", whole, err)
	}
	some, err := catalogue.ParseIgnore("url-blocked:/wiki/Talk:*")
	if err != nil || some.Rule != catalogue.URLBlocked || !some.Paths.Match("/wiki/Talk:Go") || some.Paths.Match("/wiki/Go") {
		t.Errorf("got %+v, %v", some, err)
	}
	for text, want := range map[string]string{
		"tag-odrer:/a":                      "did you mean tag-order?",
		"everything":                        "lists them all",
		"tag-order:":                        "is missing",
		"tag-order:https://example.com/a/*": "must be a path",
	} {
		if _, err := catalogue.ParseIgnore(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}
