package templates

import (
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"
	"text/template/parse"
)

// argument is what a function is given, and how that is written.
type argument struct {
	node  parse.Node
	value value
}

func valuesOf(arguments []argument) value {
	var all []*object
	for _, a := range arguments {
		all = append(all, a.value...)
	}
	return setOf(all)
}

// key returns the key or index that an argument spells out, or nil if it is computed.
func (w *walker) key(a argument) *string {
	w.use(a.value, whole)
	if text, ok := a.node.(*parse.StringNode); ok {
		return &text.Text
	}
	return nil
}

// index is step for a key that may be a list's position.
func (w *walker) index(v value, key argument) value {
	if number, ok := key.node.(*parse.NumberNode); ok && number.IsInt {
		return w.item(v, int(number.Int64))
	}
	return w.step(v, w.key(key))
}

// item returns one item of a list. Only of a list that a template has built are the items told apart.
func (w *walker) item(v value, index int) (found value) {
	position := strconv.Itoa(index)
	for _, o := range v {
		key := &position
		if o.isPath {
			key = nil
		}
		found = union(found, w.step(value{o}, key))
	}
	return found
}

// plainName takes `mustMerge` for `merge`: the two differ only in how they fail.
func plainName(function string) string {
	if plain, ok := strings.CutPrefix(function, "must"); ok && plain != "" {
		return strings.ToLower(plain[:1]) + plain[1:]
	}
	return function
}

// call returns what a function's result may hold of its arguments, and marks what it uses of them.
func (w *walker) call(name string, arguments []argument) value {
	if len(arguments) == 0 {
		return nil
	}
	first, rest, last := arguments[0], arguments[1:], len(arguments)-1
	switch plainName(name) {
	case "index", "get", "hasKey":
		found := first.value
		for _, key := range rest {
			found = w.index(found, key)
		}
		if name == "hasKey" {
			return nil
		}
		return found
	case "dig":
		if last < 2 {
			break
		}
		found := arguments[last].value
		for _, key := range arguments[:last-1] {
			found = w.step(found, w.key(key))
		}
		return union(found, arguments[last-1].value)
	case "first":
		return w.item(first.value, 0)
	case "last":
		return w.step(first.value, nil)
	case "pick":
		var pairs []argument
		for _, key := range rest {
			pairs = append(pairs, key, argument{value: w.step(first.value, w.key(key))})
		}
		return w.dict(pairs)
	case "dict":
		return w.dict(arguments)
	case "list", "tuple":
		items := map[string]value{}
		for i, item := range arguments {
			items[strconv.Itoa(i)] = item.value
		}
		return w.record(items, nil)
	case "kindIs", "kindOf", "typeIs", "typeIsLike", "typeOf":
		w.use(valuesOf(arguments), tested|typed)
		return nil
	case "not", "empty":
		w.use(valuesOf(arguments), tested)
		return nil
	case "ternary":
		w.use(arguments[last].value, tested)
		return valuesOf(arguments[:last])
	case "default", "coalesce", "and", "or", "required":
		w.use(valuesOf(arguments), tested)
		return valuesOf(arguments)
	case "deepCopy":
		return first.value
	case "merge", "mergeOverwrite":
		if maker := makerOf(first.node); maker == "dict" || maker == "deepCopy" {
			return w.merge(arguments)
		}
		fallthrough // whoever else holds the mapping now sees the others in it
	case "set", "unset", "omit":
		w.lose(valuesOf(rest))
		return first.value
	case "include":
		return w.includeNamed(first, valuesOf(rest))
	case "tpl":
		w.use(first.value, whole)
		if slices.Contains(first.value, w.space.piece) { // an action that was put together may read anything
			w.use(valuesOf(rest), whole)
		}
		w.contexts = union(w.contexts, valuesOf(rest))
		w.spend(len(w.contexts))
		return nil
	case "quote", "squote", "toString", "print":
		if !w.inCondition {
			w.use(valuesOf(arguments), printed)
		}
	}
	all := valuesOf(arguments)
	w.use(all, whole)
	return w.space.textOf(all)
}

// lose gives up following a value. A piece of an action in it may then reach any `tpl`.
func (w *walker) lose(v value) {
	if w.use(v, whole); w.space.textOf(v) != nil {
		w.use(value{w.space.root}, whole)
	}
}

// merge is a merge into a new mapping. That shares what its arguments hold, unless they are
// copies, so a later argument is also merged into the values that an earlier one brought.
func (w *walker) merge(arguments []argument) value {
	var shared value
	for _, a := range arguments {
		if w.spill(a.value, shared); makerOf(a.node) != "deepCopy" {
			shared = union(shared, a.value)
		}
	}
	return valuesOf(arguments)
}

// spill uses whole the parts of a value that a merge may write into the values.
func (w *walker) spill(from, into value) {
	for _, o := range into {
		if !w.spend(1 + len(from)) {
			return
		}
		others := slices.DeleteFunc(slices.Clone(from), func(other *object) bool { return other == o })
		if o.isPath {
			w.use(others, whole)
		} else if len(others) > 0 {
			for _, key := range slices.Sorted(maps.Keys(o.fields)) {
				w.spill(w.step(others, &key), o.fields[key])
			}
			if o.rest != nil {
				w.spill(w.step(others, nil), o.rest)
			}
		}
	}
}

func (w *walker) dict(pairs []argument) value {
	fields, rest := map[string]value{}, value(nil)
	for pair := range slices.Chunk(pairs, 2) {
		if key, held := w.key(pair[0]), valuesOf(pair[1:]); key != nil {
			fields[*key] = union(fields[*key], held)
		} else {
			rest = union(rest, held)
		}
	}
	return w.record(fields, rest)
}

func (w *walker) record(fields map[string]value, rest value) value {
	record := w.space.record(fields, rest)
	if record != nil && record[0].depth > mostRecordDepth {
		w.lose(record)
		return nil
	}
	return record
}

// makerOf returns the function whose result an expression is, unless a variable holds that too.
func makerOf(node parse.Node) string {
	switch n := node.(type) {
	case *parse.PipeNode:
		if len(n.Decl) == 0 {
			return makerOf(n.Cmds[len(n.Cmds)-1])
		}
	case *parse.CommandNode:
		return makerOf(n.Args[0])
	case *parse.IdentifierNode:
		return plainName(n.Ident)
	}
	return ""
}

// include walks the bodies of a name, which a define has or else a file. It returns what they print.
func (w *walker) include(name string, dot value) value {
	bodies := w.defines[name]
	if bodies == nil {
		bodies = w.filesEnding("/" + path.Base(name))
	}
	// Where a text names nothing of the chart's, it is for another program, or it means
	// a text's own define. Those are walked in each context. Elsewhere a library chart is missing.
	for _, o := range dot {
		if bodies == nil && (!w.inTexts || !slices.Contains(w.contexts, o)) {
			w.use(value{o}, whole)
		}
	}
	return w.runAll(bodies, dot)
}

func (w *walker) runAll(bodies []*body, dot value) (output value) {
	for _, b := range bodies {
		output = union(output, w.run(b, dot))
	}
	return output
}

// filesEnding returns the templates whose names end so: those of the chart at hand, if it has any.
func (w *walker) filesEnding(suffix string) []*body {
	var own, others []*body
	w.spend(len(w.files) / 8)
	for _, b := range w.files {
		switch {
		case !strings.HasSuffix(b.file.Name, suffix):
		case w.chartOf[b.file] == w.chartOf[w.at.file]:
			own = append(own, b)
		default:
			others = append(others, b)
		}
	}
	if own == nil {
		return others
	}
	return own
}

const basePath = ".Template.BasePath"

// includeNamed is include for a name that may be computed.
func (w *walker) includeNamed(name argument, dot value) (output value) {
	if key := w.key(name); key != nil {
		return w.include(*key, dot)
	}
	if written := name.node.String(); strings.Contains(written, basePath) {
		// As in (print $.Template.BasePath "/secret.yaml"). Without such an end, any file may be meant.
		if files := w.filesEnding(strings.TrimSuffix(written[max(strings.LastIndex(written, "/"), 0):], `"`)); files != nil {
			return w.runAll(files, dot)
		}
	} else {
		for _, name := range slices.Sorted(maps.Keys(w.defines)) {
			output = union(output, w.include(name, dot))
		}
	}
	// The partials of every chart count, as a library includes those of the chart that uses it.
	files := w.filesEnding("")
	for _, b := range w.files {
		if strings.HasPrefix(path.Base(b.file.Name), "_") {
			files = append(files, b)
		}
	}
	return union(output, w.runAll(files, dot))
}
