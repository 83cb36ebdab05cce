package words

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"text/template"

	"github.com/nicksnyder/go-i18n/v2/i18n"
)

// texts has every message of a language, by its key.
func texts(t *testing.T, lang Lang) map[string]*i18n.Message {
	t.Helper()
	files, err := fs.Glob(locales, "locales/"+lang.String()+"/*.toml")
	if err != nil || len(files) == 0 {
		t.Fatalf("no texts in %s: %v", lang, err)
	}
	all := map[string]*i18n.Message{}
	for _, file := range files {
		name := strings.TrimSuffix(path.Base(file), ".toml")
		for id, message := range load(part{lang: lang, name: name}).messages {
			all[name+"."+id] = message
		}
	}
	return all
}

var (
	action = regexp.MustCompile(`{{.*?}}`)
	field  = regexp.MustCompile(`\.\w+`)
)

// arguments lists the names that a message uses, in any of its forms.
func arguments(m *i18n.Message) []string {
	var names []string
	for _, text := range action.FindAllString(m.One+m.Other, -1) {
		for _, name := range field.FindAllString(text, -1) {
			names = append(names, name[1:])
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func TestTheLanguagesSayTheSameThings(t *testing.T) {
	english, spanish := texts(t, English), texts(t, Spanish)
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

func TestATableAloneSaysWhatItsFileSays(t *testing.T) {
	for _, lang := range Langs {
		for key, whole := range texts(t, lang) {
			name, id, _ := strings.Cut(key, ".")
			if alone := load(partOf(lang, name, id)).messages[id]; alone == nil || *alone != *whole {
				t.Errorf("%s: %s is %v in its table alone", lang, key, alone)
			}
		}
	}
}

func TestEveryTextIsATemplate(t *testing.T) {
	for _, lang := range Langs {
		for key, message := range texts(t, lang) {
			for _, form := range []string{message.One, message.Other} {
				if _, err := template.New(key).Parse(form); err != nil {
					t.Errorf("%s: %v", lang, err)
				} else if strings.TrimSpace(form) == "" {
					t.Errorf("%s: %s is empty", lang, key)
				}
			}
			if last := path.Ext(key); last == ".one" {
				t.Errorf(`%s: %s is a plural without "other"`, lang, key)
			}
		}
	}
}

// eachNode visits the product's Go source, without its tests.
func eachNode(t *testing.T, visit func(node ast.Node, place func() token.Position)) {
	t.Helper()
	files := token.NewFileSet()
	err := filepath.WalkDir("../../..", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if entry.IsDir() && slices.Contains([]string{".git", "testdata", "node_modules"}, entry.Name()) {
			return fs.SkipDir
		}
		if !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") {
			return nil
		}
		file, err := parser.ParseFile(files, name, nil, parser.SkipObjectResolution)
		if err != nil {
			return err
		}
		for node := range ast.Preorder(file) {
			visit(node, func() token.Position { return files.Position(node.Pos()) })
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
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
	for key := range texts(t, English) {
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
	english := texts(t, English)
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
