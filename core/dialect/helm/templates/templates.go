// Package templates works out which values a chart's templates can read, without
// rendering them. It follows every branch, and where it cannot tell what happens to a
// value it takes all of it as read. So a key that it finds unread is read by nothing.
package templates

import (
	"path"
	"strings"
	"sync"
	"text/template/parse"
)

// File is a text of a chart.
type File struct{ Name, Text string }

// Chart is what the analysis needs of a chart or subchart, enabled or not.
type Chart struct {
	// Key is where the parent's values hold this chart's.
	Key       string
	Templates []*File
	// Texts are the other files that `tpl` may be given.
	Texts     []*File
	Subcharts []*Chart
}

// Analysis holds what a chart's own files read. It is safe for concurrent use.
type Analysis struct {
	mutex sync.Mutex
	space *space
	// defines has every body of a name, since which one wins depends on the enabled subcharts.
	defines map[string][]*body
	files   []*body
	chartOf map[*File]*Chart
	own     *walker
	// ofText has what the values of the last call to Reads read.
	ofText map[string]textReads
}

// textReads is what one text of the values reads, and the work that it took to find out.
type textReads struct {
	marks marks
	steps int
}

// body is one parsed template. Its file is nil if it is written in a value or a string.
type body struct {
	file *File
	root *parse.ListNode
}

// Analyse walks the templates of a chart and of all below it.
func Analyse(chart *Chart) *Analysis {
	a := &Analysis{space: newSpace(), defines: map[string][]*body{}, chartOf: map[*File]*Chart{}}
	a.own = a.newWalker()
	var starts []func()
	var add func(*Chart, *object) value
	add = func(c *Chart, values *object) value {
		subcharts := map[string]value{}
		for _, sub := range c.Subcharts {
			subcharts[sub.Key] = union(subcharts[sub.Key], add(sub, a.space.child(values, sub.Key)))
		}
		dot := a.space.record(map[string]value{"Values": {values}, "Subcharts": a.space.record(subcharts, nil)}, nil)
		if len(c.Templates) == 0 && len(c.Subcharts) == 0 { // such a chart is only an outline
			a.own.use(value{values}, whole)
		}
		for _, file := range c.Templates {
			top, defines, ok := parseText(file.Text, file)
			if !ok {
				a.own.use(dot, whole)
				continue
			}
			a.files, a.chartOf[file] = append(a.files, top), c
			for name, define := range defines {
				a.defines[name] = append(a.defines[name], define)
			}
			if !strings.HasPrefix(path.Base(file.Name), "_") {
				starts = append(starts, func() { a.own.run(top, dot) })
			}
		}
		for _, file := range c.Texts {
			a.own.offer(file.Text, file)
		}
		return dot
	}
	add(chart, a.space.root)
	for _, start := range starts {
		start()
	}
	a.own.runTexts()
	return a
}

// parseText returns a text's own body and those that it defines.
func parseText(text string, file *File) (top *body, defines map[string]*body, ok bool) {
	const name = "\x00" // no define has it
	if depthOf(text) > mostNesting {
		return nil, nil, false
	}
	tree, trees := parse.New(name), map[string]*parse.Tree{}
	tree.Mode = parse.SkipFuncCheck
	if _, err := tree.Parse(text, "", "", trees); err != nil {
		return nil, nil, false
	}
	defines = map[string]*body{}
	for defined, other := range trees {
		if defined != name {
			defines[defined] = &body{file, other.Root}
		}
	}
	return &body{file, tree.Root}, defines, true
}

// mostNesting keeps the parser, which recurses, within a browser's stack.
const mostNesting = 500

// depthOf estimates how deeply a text nests its blocks and brackets.
func depthOf(text string) (deepest int) {
	depth := 0
	var outside []int // the depth around each open block
	for action := range actions(text) {
		words := strings.TrimLeft(text[action.start:action.end], "{- \t\r\n")
		for _, opener := range []string{"if", "with", "range", "define", "block"} {
			if strings.HasPrefix(words, opener) {
				outside, depth = append(outside, depth), depth+1
			}
		}
		if strings.HasPrefix(words, "else") { // the parser nests each `else if` in the one before
			depth++
		} else if last := len(outside) - 1; last >= 0 && strings.HasPrefix(words, "end") {
			outside, depth = outside[:last], outside[last]
		}
		deepest = max(deepest, depth+strings.Count(words, "("))
	}
	return deepest
}

// Reads returns what is read once the values hold these texts, which `tpl` may be
// given. It walks only a text that the last call did not have.
func (a *Analysis) Reads(texts []string) Reads {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	all, ofText := marks{}, map[string]textReads{}
	steps := 0
	for _, text := range texts {
		if _, done := ofText[text]; done || len(a.own.contexts) == 0 {
			continue
		}
		found, known := a.ofText[text]
		if !known {
			w := a.newWalker()
			found.marks = w.readsOfText(text, a.own.contexts)
			found.steps = w.steps
		}
		ofText[text] = found
		all.add(found.marks)
		// All texts share one budget. A known one counts too, so the answer does not depend on earlier calls.
		if steps += found.steps; steps > mostSteps {
			all.at(a.space.root).usage |= whole
			break
		}
	}
	a.ofText = ofText
	return Reads{analysis: a, marks: []marks{a.own.marks, all}}.reach([]*object{a.space.root})
}

// Own returns what the chart's files read, whatever the values hold.
func (a *Analysis) Own() Reads {
	return Reads{analysis: a, marks: []marks{a.own.marks}}.reach([]*object{a.space.root})
}
