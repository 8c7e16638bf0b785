package fix

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/report"
	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/view"
	"github.com/confblame/confblame/core/yaml/edit"
	"github.com/confblame/confblame/core/yaml/scalar"
)

// errNoPlace says that the tool does not take a key from a file, as when each section has its own.
var errNoPlace = errors.New("the key has no place in that file")

// errOverridden is part of the sentence that names a higher source.
var errOverridden = errors.New("would still win")

// Set returns the smallest edit after which a key has a value. It has no Edits if the key has that value already.
// mayChange says why a layer cannot be written, or returns nil. An error says why no edit will do.
func (r Subject) Set(query api.SetQuery, mayChange func(api.Layer) error) (*api.Fix, error) {
	if r.Unsure {
		return nil, fmt.Errorf("the files may be config for %s, which has other rules; choose the dialect first", r.LooksLike)
	}
	if err := r.unreadLayer(); err != nil {
		return nil, err
	}
	path, c := r.Locate(query.Key)
	if len(path) == 0 {
		return nil, fmt.Errorf("`%s` is no key; write it as parent.child", query.Key)
	}
	if err := r.hasRoomFor(path); err != nil {
		return nil, err
	}
	s := setter{Subject: r, path: path, now: c.Node, values: readings(query.Value, c.Node)}
	layers, err := s.candidates(query.Layer, mayChange)
	if winner := r.layerOf(c.Node); winner != nil && winner.Origin != api.FromDefaults && tree.Equal(c.Node, s.values[0]) && cmp.Or(query.Layer, winner.Name) == winner.Name {
		return &api.Fix{Title: "`" + path.String() + "` is `" + r.Brief(c.Node) + "` already, from " + report.Source(c.Node)}, nil
	}
	if err != nil {
		return nil, err
	}
	for _, layer := range layers {
		switch fix, err := s.setIn(layer); {
		case errors.Is(err, errOverridden) && s.closed != nil:
			return nil, fmt.Errorf("%w; %w", err, s.closed)
		case !errors.Is(err, errNoPlace):
			return fix, err
		}
	}
	return nil, cmp.Or(s.misfit, s.closed, fmt.Errorf("%s reads `%s` from none of the files that can be written; add one for it first", r.Dialect.Title, path[0].Key))
}

func (r Subject) layerOf(n *tree.Node) *dialect.Layer {
	if n == nil {
		return nil
	}
	return r.LayerOf(n)
}

// hasRoomFor refuses a new key below a value that is no mapping and, where no keys are known, one that looks like a slip.
func (r Subject) hasRoomFor(path tree.Path) error {
	parent := r.Merged
	for i, step := range path {
		n := cmp.Or(r.Rules.Entry(parent, step.Key), parent.Child(step))
		if n != nil {
			parent = n
			continue
		}
		if parent.Kind != tree.Map && parent.Kind != tree.Null {
			return fmt.Errorf("`%s` is %s, which has no `%s`; set it as a whole", path[:i], check.WithArticle(parent.Kind.String()), step.Name())
		}
		for _, sibling := range parent.Children {
			if r.Dialect.Keys == nil && check.IsSlip(step.Key, sibling.Key) && !slices.Contains(r.Stack.Allow, path.String()) {
				return fmt.Errorf("no layer has `%s`. Did you mean `%s`? To add it all the same, allow the key", path[:i+1], sibling.Key)
			}
		}
		break
	}
	return nil
}

// setter looks for the edit that gives the key at path one of the values.
type setter struct {
	Subject
	path   tree.Path
	now    *tree.Node
	values []*tree.Node
	// misfit is what is wrong with the key in the first file that had no place for it.
	misfit error
	// closed says why a file that has the key's first part cannot be written.
	closed error
}

// candidates lists the layers to try, in order.
func (s *setter) candidates(name string, mayChange func(api.Layer) error) ([]*dialect.Layer, error) {
	var layers []*dialect.Layer
	var refusal error
	for i := range slices.Backward(s.Layers) {
		layer := &s.Layers[i]
		if name != "" && layer.Name != name {
			continue
		}
		if !layer.TakesPart() || !layer.IsYAML() || layer.Path == "" || layer.ReadOnly || layer.Loaded.Document == nil {
			continue
		}
		if err := mayChange(layer.Layer); err != nil {
			err = fmt.Errorf("%s cannot be written: %w", layer.Name, err)
			refusal = cmp.Or(refusal, err)
			if layer.Origin == api.FromFile && layer.Values().Find(s.path[:1]) != nil {
				s.closed = cmp.Or(s.closed, err)
			}
		} else if layer == s.layerOf(s.now) {
			layers = slices.Insert(layers, 0, layer)
		} else {
			layers = append(layers, layer)
		}
	}
	switch {
	case layers != nil:
		return layers, nil
	case name != "":
		return nil, cmp.Or(refusal, fmt.Errorf("%s is not one of the stack's own YAML files", name))
	}
	return nil, cmp.Or(refusal, errors.New("the stack has no YAML file of your own to write to"))
}

// setIn prefers a reading of the value at which no check objects. But a warning does not turn
// a key that holds a number into text, which whatever reads the number may refuse.
func (s *setter) setIn(layer *dialect.Layer) (fix *api.Fix, err error) {
	_, wasNumber := s.now.Number()
	for _, value := range s.values {
		after, failure := s.write(layer, value)
		if failure != nil {
			err = cmp.Or(err, failure)
			continue
		}
		edited := &after.Layers[s.LayerIndex(layer.File)]
		isClean := len(problemsOn(after, s.definitionIn(after, edited))) == 0
		if fix == nil || isClean {
			fix = &api.Fix{
				Title: "Set `" + s.path.String() + "` to `" + s.Brief(value) + "` in `" + layer.Name + "`", File: layer.Name,
				Edits: view.ToEdits(layer.File, []edit.Edit{edit.Between(layer.Text, edited.Text)}),
			}
		}
		if isClean || wasNumber {
			break
		}
	}
	if fix != nil {
		return fix, nil
	}
	return nil, err
}

// write returns the result with the value in a layer, if that passes the gate and takes effect.
func (s *setter) write(layer *dialect.Layer, value *tree.Node) (*view.View, error) {
	edits, written := s.edits(layer, value)
	if edits == nil {
		return nil, fmt.Errorf("%s cannot be edited safely at `%s`, as with an alias or an item of another file's list; change it by hand", layer.Name, s.path)
	}
	change := Change{Edits: map[string][]edit.Edit{layer.Path: edits}, Keys: []Key{{File: layer.Name, Path: written}}, Asked: true}
	trial := s.with(change)
	index := s.LayerIndex(layer.File)
	if len(trial.Layers) != len(s.Layers) || trial.Layers[index].Loaded == nil || trial.Layers[index].Loaded.Document == nil {
		return nil, fmt.Errorf("%s would no longer load as it does; change it by hand", layer.Name)
	}
	edited := &trial.Layers[index]
	n := edited.Loaded.Document.Root.Find(written)
	for _, p := range problemsOn(trial, n) {
		if p.Code == check.RenamedKey && !s.gives(trial, value) {
			return nil, errors.New(sentenceOf(p))
		}
	}
	if edited.Values().Find(s.path[:1]) == nil && s.definitionIn(trial, edited) == nil && layer.Values().Get(s.path[0].Key) == nil {
		if s.Dialect.Keys == nil || s.Dialect.Keys("").Find(s.path[:1]) == nil {
			s.misfit = cmp.Or(s.misfit, unknownKey(trial, n))
		}
		return nil, errNoPlace
	}
	if err := unknownKey(trial, n); err != nil {
		return nil, err
	}
	// Where collections join, only an override gives the key this value and no more.
	if marked := edit.MarkOverride(n); !s.gives(trial, value) && !value.IsScalar() && s.Dialect.Syntax.ColonOverrides && marked != nil {
		change.Edits[layer.Path] = []edit.Edit{edit.Between(layer.Text, edit.Apply(edited.Text, marked))}
	}
	after, harm := s.Try(change)
	switch {
	case harm != nil && harm.Errors != nil:
		return nil, errors.New(sentenceOf(harm.Errors[0]))
	case harm != nil:
		return nil, errors.New(harm.Reason + "; change it by hand if that is meant")
	case !s.gives(after, value):
		return nil, s.whyNot(after, index)
	}
	return after, nil
}

// edits returns those that write the value in a layer, and the path at which it then stands in the file.
func (s *setter) edits(layer *dialect.Layer, value *tree.Node) ([]edit.Edit, tree.Path) {
	text := s.Dialect.Syntax.Write(value)
	if n := s.definitionIn(s.View, layer); n != nil && !n.Has(tree.Copied) {
		return edit.SetValue(n, inQuotesOf(n, value, text)), n.WrittenPath()
	}
	host := layer.Loaded.Document.Root
	if root := layer.Loaded.Root; root != nil && root.Written().Parent != nil {
		host = root.Written() // the file wraps its values in a key
	}
	missing := s.path
	for ; len(missing) > 0; missing = missing[1:] {
		child := cmp.Or(s.Rules.Entry(host, missing[0].Key), host.Child(missing[0]))
		if child == nil || len(missing) == 1 && child.Has(tree.Copied) {
			break
		}
		host = child
	}
	switch {
	case host == nil:
		return edit.Add(layer.File, nil, missing, text), missing
	case len(missing) == 0:
		return edit.SetValue(host, text), host.WrittenPath()
	}
	return edit.Add(layer.File, host, missing, text), slices.Concat(host.WrittenPath(), missing)
}

// inQuotesOf keeps the quotes of the text that a new one replaces.
func inQuotesOf(old, value *tree.Node, text string) string {
	start, end := edit.ValueSpan(old)
	switch source := old.File.Text[start:end]; {
	case value.Kind != tree.String || report.Printable(value.Text) != value.Text:
	case strings.HasPrefix(source, "'") && (text == value.Text || text == `"`+value.Text+`"`):
		return scalar.SingleQuoted(value.Text)
	case strings.HasPrefix(source, `"`) && text == value.Text:
		return scalar.JSONQuoted(text)
	}
	return text
}

// definitionIn returns what a layer says of the key, as it is written there, or nil.
func (s *setter) definitionIn(v *view.View, layer *dialect.Layer) *tree.Node {
	_, c := v.Rules.Locate(v.Merged, s.path)
	if c.Node == nil {
		return nil
	}
	for _, d := range append([]tree.Definition{{Node: c.Node}}, c.Node.History...) {
		if n := d.Node.Written(); n.File == layer.File && n.Parent != nil && !s.isBorrowed(v, n) {
			return n
		}
	}
	return nil
}

// isBorrowed reports whether the chosen context takes a definition from another key of the same
// depth. Others take it from there too, so it is not the one to edit.
func (s *setter) isBorrowed(v *view.View, n *tree.Node) bool {
	written := n.WrittenPath()
	if s.Dialect.Context == nil || s.Stack.Option(s.Dialect.Context.Name) == "" || len(written) < len(s.path) {
		return false
	}
	there := v.Base.Find(written[len(written)-len(s.path):])
	return there != nil && there != v.Base.Find(s.path)
}

// gives reports whether the key has the value. To some tools, a null is the way to delete a key.
func (s *setter) gives(v *view.View, value *tree.Node) bool {
	_, c := v.Rules.Locate(v.Merged, s.path)
	if null, _ := v.Deletion(s.path); c.Node == nil {
		return value.Kind == tree.Null && null != nil
	}
	// Some tools have one kind of number, so 2.0 comes back as 2.
	got, gotNumber := c.Node.Number()
	want, wantsNumber := value.Number()
	return tree.Equal(c.Node, value) || gotNumber && wantsNumber && c.Node.Kind != value.Kind && got == want
}

// whyNot says why an edit of the layer at an index does not give the key its value.
func (s *setter) whyNot(after *view.View, index int) error {
	name, key := s.Layers[index].Name, s.path.String()
	_, c := after.Rules.Locate(after.Merged, s.path)
	if c.Node != nil && after.LayerIndex(c.Node.File) > index {
		return fmt.Errorf("%s %w over %s, with `%s`", report.Source(c.Node), errOverridden, name, after.Brief(c.Node))
	}
	for _, higher := range slices.Backward(after.Layers[index+1:]) {
		for depth := range s.path {
			if _, at := after.Rules.Locate(cmp.Or(higher.Values(), &tree.Node{}), s.path[:depth+1]); at.Node != nil && (at.Node.Kind != tree.Map || at.Node.Has(tree.Override)) {
				return fmt.Errorf("%s %w over %s: it replaces `%s`", report.Source(at.Node), errOverridden, name, s.path[:depth+1])
			}
		}
	}
	if c.Node == nil {
		return fmt.Errorf("%s would not keep `%s` under that name; it may belong to a part that is switched off", s.Dialect.Title, key)
	}
	return fmt.Errorf("`%s` would be `%s`. %s", key, check.Shorten(after.Brief(c.Node)), after.Why(key).Rule)
}

// problemsOn lists the problems of a written entry, of its parents and of what it holds.
func problemsOn(v *view.View, n *tree.Node) (found []*check.Problem) {
	isWithin := func(inner, outer *tree.Node) bool {
		for inner != nil && inner != outer {
			inner = inner.Parent
		}
		return inner != nil
	}
	for i := range v.Problems {
		if p := &v.Problems[i]; p.Node != nil && n != nil && (isWithin(p.Node, n) || p.Code.IsUnknown() && isWithin(n, p.Node)) {
			found = append(found, p)
		}
	}
	return found
}

func unknownKey(v *view.View, n *tree.Node) error {
	for _, p := range problemsOn(v, n) {
		if p.Code.IsUnknown() {
			return errors.New(sentenceOf(p))
		}
	}
	return nil
}

func sentenceOf(p *check.Problem) string {
	return api.Problem{Message: strings.TrimSpace(p.Title + ". " + p.Detail), Suggestion: p.Suggestion}.WithHint()
}
