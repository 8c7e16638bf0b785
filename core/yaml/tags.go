package yaml

import (
	"encoding/base64"
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	yamlv3 "gopkg.in/yaml.v3"

	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/yaml/diagnose"
	"github.com/confblame/confblame/core/yaml/scalar"
)

// fitsCollection reports whether a collection's tag is a standard one for its kind.
// Sets and ordered mappings stay the mappings and lists that they are written as.
func (b *builder) fitsCollection(y *yamlv3.Node) bool {
	if b.doc.Syntax.IgnoresTags {
		return true
	}
	if y.Kind == yamlv3.MappingNode {
		return y.Tag == "!!map" || y.Tag == "!!set" || b.doc.Syntax.IgnoresMappingTags && !isStandardTag(y.Tag)
	}
	return y.Tag == "!!seq" || y.Tag == "!!omap" || y.Tag == "!!pairs"
}

// tagged reads a scalar that has a tag. Such text need not match the loader's
// pattern for the type: `!!float 1` and `!!bool "YES"` are read too.
func (b *builder) tagged(y *yamlv3.Node) (tree.Kind, string, *diagnose.Error) {
	if b.doc.Syntax.IgnoresTags && !isStandardTag(y.Tag) {
		return tree.String, y.Value, nil
	}
	switch y.Tag {
	case "!!str":
		return tree.String, y.Value, nil
	case "!!null":
		return tree.Null, "null", nil
	case "!!bool":
		if text := scalar.Boolean(strings.ToLower(y.Value), true); text != "" {
			return tree.Bool, text, nil
		}
	case "!!int":
		if kind, text, _ := b.resolve(strings.TrimSpace(y.Value)); kind == tree.Int {
			return kind, text, nil
		}
	case "!!float":
		if number, err := strconv.ParseFloat(strings.TrimSpace(y.Value), 64); err == nil {
			return tree.Float, tree.FormatFloat(number), nil
		}
		if kind, text, _ := b.resolve(y.Value); kind == tree.Float {
			return kind, text, nil
		}
	case "!!timestamp":
		if kind, text, _ := b.resolve(y.Value); kind == tree.Date {
			return kind, text, nil
		}
	case "!!binary":
		if data, err := base64.StdEncoding.DecodeString(strings.Map(base64Only, y.Value)); err == nil {
			return tree.Binary, base64.StdEncoding.EncodeToString(data), nil
		}
	}
	return 0, "", b.badTag(y)
}

// base64Only drops what Python's decoder skips.
func base64Only(r rune) rune {
	if r < utf8.RuneSelf && (unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune("+/=", r)) {
		return r
	}
	return -1
}

func isStandardTag(tag string) bool {
	switch tag {
	case "!!str", "!!null", "!!bool", "!!int", "!!float", "!!binary", "!!map", "!!set", "!!seq", "!!omap", "!!pairs":
		return true
	}
	return false
}

// spellTag writes a tag that yaml.v3 has expanded and unescaped, so that it reads back without a `%TAG`.
func spellTag(tag string) string {
	handle, closer, punctuation := "!<", ">", "-_;/?:@&=+$.~*'()"
	switch {
	case strings.HasPrefix(tag, "!!") && len(tag) > 2:
		handle, closer, tag = "!!", "", tag[2:]
	case strings.HasPrefix(tag, "!"):
		handle, closer, tag = "!", "", tag[1:]
	default:
		punctuation += ","
	}
	spelt := []byte(handle)
	for _, c := range []byte(tag) {
		if c-'0' <= 9 || (c|0x20)-'a' < 26 || strings.IndexByte(punctuation, c) >= 0 {
			spelt = append(spelt, c)
		} else {
			spelt = fmt.Appendf(spelt, "%%%02X", c)
		}
	}
	return string(spelt) + closer
}

func (b *builder) badTag(y *yamlv3.Node) *diagnose.Error {
	syntax := b.doc.Syntax
	err := &diagnose.Error{At: b.input.pos(y)}
	switch {
	case isStandardTag(y.Tag):
		err.Title = "The value does not fit its tag " + diagnose.Code(y.Tag)
		err.Detail = syntax.refuses() + " Change the value, or remove the tag."
	case syntax.AnyTool:
		err.Title = "A key cannot have the tag " + diagnose.Code(y.Tag)
		err.Detail = "Only values keep their tags. Quote the key if the `!` is part of it."
	default:
		err.Title = "Unknown tag " + diagnose.Code(y.Tag)
		err.Detail = syntax.Tool + " has no meaning for it, so the file cannot be read. Remove the tag, or quote the value if the `!` is part of it."
	}
	return err
}
