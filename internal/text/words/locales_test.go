package words

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"text/template"

	"github.com/nicksnyder/go-i18n/v2/i18n"
)

// allTexts parses every file of a language, and returns its texts by key.
func allTexts(t *testing.T, lang Lang) map[string]*i18n.Message {
	t.Helper()
	all, folder := textsIn(locales)[lang], "locales/"+lang.String()
	err := fs.WalkDir(locales, folder, func(file string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		before := len(all.byKey)
		all.load(strings.TrimSuffix(strings.TrimPrefix(file, folder+"/"), ".toml"))
		if len(all.byKey) == before {
			t.Errorf("%s adds no text", file)
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return all.byKey
}

// forms lists the plural forms that a text has.
func forms(m *i18n.Message) []string {
	return slices.DeleteFunc([]string{m.Zero, m.One, m.Two, m.Few, m.Many, m.Other}, func(form string) bool { return form == "" })
}

var (
	action = regexp.MustCompile(`{{.*?}}`)
	field  = regexp.MustCompile(`\.\w+`)
)

// arguments lists the names that a message uses, in any of its forms.
func arguments(m *i18n.Message) []string {
	var names []string
	for _, text := range action.FindAllString(strings.Join(forms(m), ""), -1) {
		for _, name := range field.FindAllString(text, -1) {
			names = append(names, name[1:])
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func TestTheLanguagesSayTheSameThings(t *testing.T) {
	english, spanish := allTexts(t, English), allTexts(t, Spanish)
	for _, key := range slices.Sorted(maps.Keys(english)) {
		if spanish[key] == nil {
			t.Errorf("%s is missing in Spanish", key)
		} else if en, es := arguments(english[key]), arguments(spanish[key]); !slices.Equal(en, es) {
			t.Errorf("%s uses %v in English and %v in Spanish", key, en, es)
		}
	}
	for key := range spanish {
		if english[key] == nil {
			t.Errorf("%s is missing in English", key)
		}
	}
}

// A text could stand in a file that its key does not lead to, or in two files.
func TestEveryTextIsFoundByItsKey(t *testing.T) {
	for _, lang := range Langs {
		onDemand := textsIn(locales)[lang]
		for key, want := range allTexts(t, lang) {
			if got := onDemand.find(key); got == nil || *got != *want {
				t.Errorf("%s: %s leads to %v, want %v", lang, key, got, want)
			}
		}
	}
}

func TestEveryTextIsATemplate(t *testing.T) {
	for _, lang := range Langs {
		for key, message := range allTexts(t, lang) {
			if strings.TrimSpace(message.Other) == "" {
				t.Errorf(`%s: %s is empty, or is a plural without "other"`, lang, key)
			}
			for _, form := range forms(message) {
				if _, err := template.New(key).Parse(form); err != nil {
					t.Errorf("%s: %v", lang, err)
				}
			}
		}
	}
}

var sourceFiles = token.NewFileSet()

// source is the product's Go source, without its tests.
var source = sync.OnceValues(func() (files []*ast.File, err error) {
	err = filepath.WalkDir("../../..", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if entry.IsDir() && slices.Contains([]string{".git", "testdata", "node_modules"}, entry.Name()) {
			return fs.SkipDir
		}
		if !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") {
			return nil
		}
		file, err := parser.ParseFile(sourceFiles, name, nil, parser.SkipObjectResolution)
		files = append(files, file)
		return err
	})
	return files, err
})

func eachNode(t *testing.T, visit func(node ast.Node, place func() token.Position)) {
	t.Helper()
	files, err := source()
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range files {
		for node := range ast.Preorder(file) {
			visit(node, func() token.Position { return sourceFiles.Position(node.Pos()) })
		}
	}
}

func literal(node ast.Node) string {
	if basic, ok := node.(*ast.BasicLit); ok && basic.Kind == token.STRING {
		text, _ := strconv.Unquote(basic.Value) // it has been parsed
		return text
	}
	return ""
}

// A literal that begins with a topic's name is a key, the start of one, or a file's name.
func TestEveryKeyInTheSourceHasAText(t *testing.T) {
	starts := map[string]bool{}
	for key := range allTexts(t, English) {
		for end := range key {
			starts[key[:end+1]] = strings.ContainsRune(".-", rune(key[end])) || starts[key[:end+1]]
		}
		starts[key] = true
	}
	key := regexp.MustCompile(`^([a-z-]+\.)[\w.-]*$`)
	file := regexp.MustCompile(`\.(css|csv|db|html|js|json|toml|txt|xml|tmpl)$`)
	eachNode(t, func(node ast.Node, place func() token.Position) {
		text := literal(node)
		if parts := key.FindStringSubmatch(text); parts != nil && starts[parts[1]] && !file.MatchString(text) {
			if !starts[text] && !starts[text+"."] {
				t.Errorf("%s: %s has no text", place(), text)
			}
		}
	})
}

// Where a call spells out a key and its arguments, they are those that the text uses.
func TestEveryCallGivesTheArgumentsOfItsText(t *testing.T) {
	english := allTexts(t, English)
	eachNode(t, func(node ast.Node, place func() token.Position) {
		call, ok := node.(*ast.CallExpr)
		if !ok || !slices.Contains([]string{"New", "Say", "Fail", "Wrap", "misuse"}, callee(call)) {
			return
		}
		at := slices.IndexFunc(call.Args, func(arg ast.Expr) bool { return english[literal(arg)] != nil })
		if at < 0 {
			return
		}
		given, plain := argumentNames(call.Args[at+1:])
		for _, name := range arguments(english[literal(call.Args[at])]) {
			if plain && !slices.Contains(given, name) {
				t.Errorf("%s: %s needs the argument %q", place(), literal(call.Args[at]), name)
			}
		}
	})
}

// argumentNames reports false if a name cannot be told from the source.
func argumentNames(args []ast.Expr) ([]string, bool) {
	var names []string
	for _, arg := range args {
		call, ok := arg.(*ast.CallExpr)
		switch {
		case ok && callee(call) == "Count":
			names = append(names, countName)
		case ok && slices.Contains([]string{"Text", "Number", "Size", "Nested"}, callee(call)) && len(call.Args) == 2 && literal(call.Args[0]) != "":
			names = append(names, literal(call.Args[0]))
		default:
			return nil, false
		}
	}
	return names, true
}

func callee(call *ast.CallExpr) string {
	switch function := call.Fun.(type) {
	case *ast.Ident:
		return function.Name
	case *ast.SelectorExpr:
		return function.Sel.Name
	}
	return ""
}
