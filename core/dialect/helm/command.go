package helm

import (
	"path"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/confblame/confblame/core/dialect/shellword"
	"github.com/confblame/confblame/core/stack"
)

// longestCommand keeps the parser, which recurses, away from a pasted file.
const longestCommand = 16 << 10

// command gives a stack the files and settings of a pasted `helm upgrade …`. A file that the
// stack has under the same name is used, and one that the command lacks is switched off.
func command(text string, s *stack.Stack) (sources []stack.Source, noValidate bool) {
	words := commandWords(text)
	given := flagsOf(words)
	if given == nil {
		return nil, false
	}
	others := slices.DeleteFunc(slices.Clone(s.Sources), stack.Source.IsSetting)
	matched := map[int]bool{}
	for _, spell := range []func(string) string{stack.Clean, path.Base} {
		for i, source := range given {
			held := slices.IndexFunc(others, func(other stack.Source) bool { return isValues(other) && spell(other.Value) == spell(source.Value) })
			if isValues(source) && held >= 0 && !matched[i] {
				given[i].Value, matched[i] = others[held].Value, true
				others = slices.Delete(others, held, held+1)
			}
		}
	}
	for i, source := range others {
		others[i].Off = source.Off || isValues(source)
	}
	const skip = "--skip-schema-validation"
	return append(others, given...), slices.Contains(words, skip) || slices.Contains(words, skip+"=true")
}

// flagsOf returns the sources that a command's words name, in order.
func flagsOf(words []string) (sources []stack.Source) {
	for i := 0; i < len(words); i++ {
		flag, value, hasValue := strings.Cut(words[i], "=")
		if name, isShort := strings.CutPrefix(words[i], "-f"); isShort {
			flag, value, hasValue = "--"+valuesKind, strings.TrimPrefix(name, "="), name != ""
		}
		kind, isFlag := strings.CutPrefix(flag, "--")
		if !isFlag || kind != valuesKind && !(stack.Source{Kind: kind}).IsSetting() || !hasValue && i+1 == len(words) {
			continue
		}
		if !hasValue {
			i++
			value = words[i]
		}
		values := []string{value}
		if kind == valuesKind {
			values = strings.Split(value, ",")
		}
		for _, value := range values {
			sources = append(sources, stack.Source{Kind: kind, Value: value})
		}
	}
	return sources
}

// commandWords returns the words of the first call of Helm that takes values, in a text that starts with a call of Helm.
func commandWords(text string) (found []string) {
	text = strings.TrimPrefix(strings.TrimSpace(strings.ReplaceAll(text, "\r\n", "\n")), "$ ")
	if len(text) > longestCommand || !strings.Contains(text, "helm") {
		return nil
	}
	file, err := syntax.NewParser().Parse(strings.NewReader(text), "")
	if err != nil {
		return nil
	}
	calls, isOther := 0, false
	syntax.Walk(file, func(node syntax.Node) bool {
		call, isCall := node.(*syntax.CallExpr)
		if isCall && len(call.Args) > 0 {
			var words []string
			for _, word := range call.Args {
				words = append(words, shellword.Read(word, shellword.In(text)).Text)
			}
			isHelm := path.Base(words[0]) == "helm" || words[0] == "sudo" && slices.Contains(words, "helm")
			if calls++; calls == 1 && !isHelm {
				isOther = true
			} else if isHelm && !isOther && found == nil && flagsOf(words) != nil {
				found = words
			}
		}
		return !isCall
	})
	return found
}
