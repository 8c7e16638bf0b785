package env

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/dialect/dask/python"
	"github.com/confblame/confblame/core/dialect/dask/release"
	"github.com/confblame/confblame/core/dialect/dask/startup"
	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/yaml"
)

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

// Language is that of a layer which Load reads.
const Language = "env"

// IsLayer reports whether a layer is an environment.
func IsLayer(layer dialect.Layer) bool {
	return layer.Format != nil && layer.Format.Language == Language
}

// Load makes a layer of a file's variables.
func Load(dask *release.Release, file *tree.File) *dialect.Loaded {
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
		if l.addVariable(dask, v); l.nodes > yaml.MaxNodes {
			l.refuse(v.at, check.Limit, "The environment is too large", fmt.Sprintf("It is past the limit of %d nodes.", yaml.MaxNodes))
			return &dialect.Loaded{Problems: l.problems}
		}
	}
	written := l.nest(dask)
	editor := newEditor(env)
	loaded := &dialect.Loaded{Document: &yaml.Document{File: file, Syntax: python.YAML, Root: written}, Problems: l.problems, Own: editor}
	if l.problems == nil {
		loaded.Root, loaded.Problems = startup.Layer(dask, written, editor)
	}
	return loaded
}

func (l *envLoader) refuse(at tree.Pos, code *check.Code, title, detail string) {
	l.problems = append(l.problems, check.Problem{
		Severity: check.Error, Code: code, Title: title, Detail: detail, File: l.file, At: at, Refused: true,
	})
}

func (l *envLoader) addVariable(dask *release.Release, v variable) {
	value, err := dask.Interpret(v.value)
	if errors.Is(err, python.ErrTooManyNodes) {
		l.nodes += yaml.MaxNodes + 1
		return
	}
	if err != nil {
		l.refuse(v.at, startup.StopsAtImport, "Python cannot evaluate the value of `"+v.name+"`",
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
	if inherited := python.ReadJSON(string(data)); err == nil && inherited.Is(tree.Map) {
		for _, entry := range inherited.Children {
			l.add(entry.Key, entry, v)
		}
	} else if !v.computed {
		l.refuse(v.at, startup.StopsAtImport, "`"+v.name+"` is not a JSON mapping in base64",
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
func (l *envLoader) nest(dask *release.Release) *tree.Node {
	root, places := &tree.Node{Kind: tree.Map, File: l.file}, keyPlaces{}
	for _, s := range l.settings {
		value, dotted := s.value, s.dotted
		if renamed := dask.RenamedVariable(dotted); renamed != "" {
			nameAsWritten(value, dotted)
			value, dotted = value.WithChildren(slices.Clone(value.Children)), renamed
		}
		if obstacle := places.set(root, strings.Split(dotted, "."), value); obstacle != nil {
			nameAsWritten(value, dotted)
			l.problems = append(l.problems, startup.Fatal(value, "`"+obstacle.Key+"` cannot hold both a value and keys",
				fmt.Sprintf("Line %d sets it to %s. Dask assigns the variables in order, so `import dask` fails here with a TypeError.",
					obstacle.At.Line, check.Describe(obstacle.Kind, obstacle.Text))))
		}
	}
	return root
}

// keyPlaces says where each mapping has its keys. With it the loader fills its new
// tree in place, where merge.Rules.Set would copy a mapping for each variable.
type keyPlaces map[*tree.Node]map[string]int

// set stores a value, unless a parent of it is no mapping. Then it returns that parent.
func (k keyPlaces) set(mapping *tree.Node, keys []string, value *tree.Node) (obstacle *tree.Node) {
	if mapping.Kind != tree.Map {
		return mapping
	}
	if k[mapping] == nil {
		k[mapping] = map[string]int{}
		for i, entry := range mapping.Children {
			k[mapping][entry.Key] = i
		}
	}
	place, found := k[mapping][keys[0]]
	if !found {
		place, found = k[mapping][release.OtherSpelling(keys[0])]
	}
	if !found {
		place, k[mapping][keys[0]] = len(mapping.Children), len(mapping.Children)
		mapping.Children = append(mapping.Children, &tree.Node{Kind: tree.Map, Key: keys[0], File: value.File, At: value.At, Parent: mapping})
	}
	entry := mapping.Children[place]
	if len(keys) > 1 {
		return k.set(entry, keys[1:], value)
	}
	if found {
		value.History = latest(tree.AppendHistory(slices.Clip(value.History), entry, tree.Repeated))
	}
	value.Key, value.Parent, mapping.Children[place] = entry.Key, mapping, value
	return nil
}
