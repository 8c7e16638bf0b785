package dask

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/yaml"
)

// Dask passes its config to the processes that it starts in this variable.
const (
	inheritVariable = "DASK_INTERNAL_INHERIT_CONFIG"
	inheritKey      = "internal_inherit_config"
)

var envFormat = &dialect.Format{Language: "env", Load: loadEnv, Check: checkEnv}

// dottedKey returns the key that a DASK_ variable sets.
func dottedKey(name string) string {
	return strings.ReplaceAll(strings.ToLower(name[len(variablePrefix):]), "__", ".")
}

// variableName returns the variable for a path, which need not be able to reach it.
func variableName(path tree.Path) string {
	names := make([]string, len(path))
	for i, step := range path {
		names[i] = strings.ToUpper(strings.ReplaceAll(step.Key, "-", "_"))
	}
	return variablePrefix + strings.Join(names, "__")
}

func keyOfVariable(text string) tree.Path {
	name, _, _ := strings.Cut(strings.TrimPrefix(strings.TrimPrefix(text, "export "), "$"), "=")
	if !strings.HasPrefix(name, variablePrefix) {
		return nil
	}
	return pathOf(currentName(dottedKey(name)))
}

// setting is a dotted key with its value, before the keys are nested.
type setting struct {
	dotted string
	value  *tree.Node
}

// envLoader builds the environment's layer. It mirrors dask.config.collect_env.
type envLoader struct {
	file     *tree.File
	settings []setting
	places   map[string]int
	problems []check.Problem
	// nodes counts the values and the parents in their names.
	nodes int
}

func loadEnv(file *tree.File) *dialect.Loaded {
	env := scanEnv(file)
	l := envLoader{file: file, places: map[string]int{}}
	if env.fault != nil {
		l.refuse(file.Pos(env.fault.at), check.Syntax, "A shell cannot read this line", "The reason: "+env.fault.reason+".")
		return &dialect.Loaded{Problems: l.problems}
	}
	variables := env.daskVariables()
	for _, v := range slices.Backward(variables) {
		if v.name == inheritVariable {
			l.addInherited(v)
			break
		}
	}
	for _, v := range variables {
		if l.addVariable(v); l.nodes > yaml.MaxNodes {
			l.refuse(v.at, check.Limit, "The environment is too large", fmt.Sprintf("It is past the limit of %d nodes.", yaml.MaxNodes))
			return &dialect.Loaded{Problems: l.problems}
		}
	}
	written := l.nest()
	loaded := &dialect.Loaded{Document: &yaml.Document{File: file, Syntax: Syntax, Root: written}, Problems: l.problems}
	if l.problems == nil {
		loaded.Root, loaded.Problems = prepare(written, newEnvEditor(file), false)
	}
	return loaded
}

func (l *envLoader) refuse(at tree.Pos, code *check.Code, title, detail string) {
	l.problems = append(l.problems, check.Problem{
		Severity: check.Error, Code: code, Title: title, Detail: detail, File: l.file, At: at, Refused: true,
	})
}

func (l *envLoader) addVariable(v variable) {
	value, err := interpret(v.value)
	if errors.Is(err, errTooManyNodes) {
		l.nodes += yaml.MaxNodes + 1
		return
	}
	if err != nil {
		l.refuse(v.at, stopsAtImport, "Python cannot evaluate the value of `"+v.name+"`",
			"It is a literal in which "+err.Error()+", so `import dask` fails with a TypeError.")
		return
	}
	if value.IsScalar() && !value.Has(tree.Quoted) {
		value.Raw = v.value
	}
	l.add(dottedKey(v.name), value, v)
}

func (l *envLoader) addInherited(v variable) {
	data, err := decodeInherited(v.value)
	reader := literalReader{rest: strings.ReplaceAll(strings.TrimSpace(string(data)), "\r", " "), json: true}
	if inherited, _ := reader.whole(); err == nil && inherited.Is(tree.Map) {
		for _, entry := range inherited.Children {
			l.add(entry.Key, entry, v)
		}
	} else if !v.computed {
		l.refuse(v.at, stopsAtImport, "`"+v.name+"` is not a JSON mapping in base64",
			"`import dask` fails on it. Dask sets this variable itself, for the processes that it starts.")
	}
}

// add keeps one value for each dotted key: the last, in the place of the first.
func (l *envLoader) add(dotted string, value *tree.Node, v variable) {
	if strings.Count(dotted, ".") >= yaml.MaxDepth {
		l.refuse(v.at, check.Limit, "The name nests too deeply", fmt.Sprintf("The limit is %d levels.", yaml.MaxDepth))
		return
	}
	l.nodes += strings.Count(dotted, ".")
	l.locate(value, v)
	if place, repeated := l.places[dotted]; repeated {
		earlier := l.settings[place].value
		nameAsWritten(earlier, dotted)
		value.History = latest(tree.AppendHistory(nil, earlier, tree.Repeated))
		l.settings[place].value = value
		return
	}
	l.places[dotted] = len(l.settings)
	l.settings = append(l.settings, setting{dotted, value})
}

// latest bounds the history of a key that is set again and again, so that memory stays linear.
func latest(history []tree.Definition) []tree.Definition { return history[:min(len(history), 16)] }

// locate blames a value, and all in it, on its variable.
func (l *envLoader) locate(n *tree.Node, v variable) {
	l.nodes++
	n.File, n.At, n.ValueAt = l.file, v.at, v.valuePos
	if n.Raw == "" {
		n.Raw = n.Text
	}
	for i, child := range n.Children {
		child.Parent, child.Index = n, int32(i)
		l.locate(child, v)
	}
}

// nameAsWritten gives a value that is in no tree the key and parents of its variable.
func nameAsWritten(n *tree.Node, dotted string) {
	for _, key := range slices.Backward(strings.Split(dotted, ".")) {
		n.Key, n.Parent = key, &tree.Node{Kind: tree.Map, File: n.File, At: n.At}
		n = n.Parent
	}
}

// nest assigns the settings in order. It mirrors dask.config.set, which renames a whole old key on the way.
func (l *envLoader) nest() *tree.Node {
	d := newDraft(&tree.Node{Kind: tree.Map, File: l.file})
	d.index(d.root)
	for _, s := range l.settings {
		value, dotted := s.value, s.dotted
		if i := slices.IndexFunc(layerRenames, func(r rename) bool { return r.old == check.Hyphenated(s.dotted) }); i >= 0 {
			nameAsWritten(value, dotted)
			value, dotted = value.Clone(), layerRenames[i].new
		}
		parents, last := splitLast(dotted)
		mapping, obstacle := d.open(parents, value)
		if obstacle != nil {
			nameAsWritten(value, dotted)
			l.problems = append(l.problems, fatal(value, "`"+obstacle.Key+"` cannot hold both a value and keys",
				fmt.Sprintf("Line %d sets it to %s. Dask assigns the variables in order, so `import dask` fails here with a TypeError.",
					obstacle.At.Line, describe(obstacle.Kind, obstacle.Text))))
			continue
		}
		value.Parent = mapping
		d.set(mapping, last, value, tree.Repeated)
		value.History = latest(value.History)
	}
	return d.root
}
