package table

import (
	"archive/zip"
	"encoding/xml"
	"errors"
	"io"
	"path"
	"strings"
)

// sheetExtras is what a sheet holds besides its values. excelize gives these
// only from a sheet that is wholly in memory, and looks for each from the top.
type sheetExtras struct {
	// byLine has the cells of each row that have any.
	byLine map[int][]cellExtra
}

type cellExtra struct {
	column int
	// link is the address that a click on the cell opens.
	link string
	// formula is set, with its equals sign, if the cell has one and no stored result.
	formula string
}

func (s *sheetExtras) add(column, line int, extra cellExtra) {
	extra.column = column - 1
	if column >= 1 && column <= maxColumns {
		s.byLine[line] = append(s.byLine[line], extra)
	}
}

// parts finds the files of an archive as Excel does, whatever their case.
type parts map[string]*zip.File

// readExtras reads every sheet to its end. That also finds damage in a sheet, which excelize would treat as the end of its rows.
func readExtras(archive *zip.Reader) (map[string]*sheetExtras, error) {
	all := parts{}
	for _, part := range archive.File {
		all[partName(part.Name)] = part
	}
	sheetNames, err := all.sheetNames()
	if err != nil {
		return nil, err
	}
	bySheet := map[string]*sheetExtras{}
	for _, part := range archive.File {
		if !isSheet(part) {
			continue
		}
		name := partName(part.Name)
		s := &sheetScanner{extras: &sheetExtras{byLine: map[int][]cellExtra{}}}
		s.targets, err = all.relationsOf(name)
		if err := errors.Join(err, all.eachToken(name, s.read)); err != nil {
			return nil, err
		}
		bySheet[sheetNames[name]] = s.extras
	}
	return bySheet, nil
}

func partName(name string) string {
	return strings.ToLower(strings.TrimPrefix(strings.ReplaceAll(name, `\`, "/"), "/"))
}

// sheetNames has the name of each sheet, by that of its part.
func (p parts) sheetNames() (map[string]string, error) {
	const book = "xl/workbook.xml"
	targets, err := p.relationsOf(book)
	names := map[string]string{}
	return names, errors.Join(err, p.eachToken(book, func(token xml.Token) {
		if tag, ok := token.(xml.StartElement); ok && tag.Name.Local == "sheet" {
			target := targets[attribute(tag, "id")]
			if !strings.HasPrefix(target, "/") {
				target = path.Join(path.Dir(book), target)
			}
			names[partName(target)] = attribute(tag, "name")
		}
	}))
}

// relationsOf has what a part refers to, by id.
func (p parts) relationsOf(name string) (map[string]string, error) {
	targets := map[string]string{}
	return targets, p.eachToken(path.Join(path.Dir(name), "_rels", path.Base(name)+".rels"), func(token xml.Token) {
		if tag, ok := token.(xml.StartElement); ok {
			targets[attribute(tag, "Id")] = attribute(tag, "Target")
		}
	})
}

// eachToken visits nothing of a part that is absent.
func (p parts) eachToken(name string, visit func(xml.Token)) error {
	if p[name] == nil {
		return nil
	}
	content, err := p[name].Open()
	if err != nil {
		return err
	}
	defer content.Close()
	decoder := xml.NewDecoder(&unpadder{from: content})
	for {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		visit(token)
	}
}

func attribute(tag xml.StartElement, name string) string {
	for _, attr := range tag.Attr {
		if attr.Name.Local == name {
			return attr.Value
		}
	}
	return ""
}
