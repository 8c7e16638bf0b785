package core

import (
	"maps"
	"slices"
	"strings"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/report"
	"github.com/confblame/confblame/core/stack"
	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/yaml"
)

// UnderVersion returns the same stack as another release of the tool reads it.
func (r *Result) UnderVersion(version string) (*Result, error) { return r.underVersion(version, New()) }

func (r *Result) underVersion(version string, e *Engine) (*Result, error) {
	s := r.Dialect.Pinned(r.Stack)
	s.ToolVersion = version
	if _, err := dialectNamed(s.Dialect).For(s); err != nil {
		return nil, err
	}
	// That release may read files that this one does not, and those must not join this stack.
	other := e.resolve(s, &stack.Recorder{FS: r.files.FS, Seen: maps.Clone(r.files.Seen)})
	if r.requiresScript {
		other.RequireScript()
	}
	return other, nil
}

const (
	// samples is how many releases, evenly spread, are tried before the search between those that differ.
	samples = 6
	// surveyBudget bounds the text that is read again for other releases, in bytes.
	surveyBudget = 1 << 20
)

// survey is a result with those of the other releases that have been tried.
type survey struct {
	*Result
	// under is by place in the dialect's Versions.
	under map[int]*Result
}

func newSurvey(r *Result) *survey {
	return &survey{r, map[int]*Result{slices.Index(r.Dialect.Versions, r.Dialect.Version): r}}
}

// OtherVersions says what other releases of the tool make of a key, where that differs. It resolves the stack several times.
func (r *Result) OtherVersions(key string) []string { return newSurvey(r).ofKey(key) }

// NoteVersions makes each problem's text name the releases that do not have it. Showing one then resolves the stack several times.
func (r *Result) NoteVersions() { r.VersionNote = newSurvey(r).ofProblem }

// isPossible reports whether there are other releases, and whether the stack is small enough to try them.
func (r *survey) isPossible() bool {
	size := 0
	for _, layer := range r.Layers {
		if layer.Origin != api.FromDefaults {
			size += len(layer.Text)
		}
	}
	// A long list of releases takes about sixteen tries.
	return len(r.Dialect.Versions) > 1 && size*min(2*len(r.Dialect.Versions), 16) <= surveyBudget
}

// try resolves the stack under one of the dialect's own releases, without parsing its files or judging their dialect again.
func (r *survey) try(version string) *Result {
	e := New()
	e.trustsDialect, e.cache.parsed = true, map[string]*yaml.Document{}
	for _, layer := range r.Layers {
		if layer.Loaded != nil {
			e.cache.parsed[layer.Name] = layer.Loaded.Document
		}
	}
	other, _ := r.underVersion(version, e)
	return other
}

// runs returns a sentence for each run of releases whose outcome is not this release's. An outcome ends
// the sentence, and an empty one is left out. Releases between two tried ones that agree are taken to agree.
func (r *survey) runs(outcomeOf func(*Result) string) (sentences []string) {
	versions := r.Dialect.Versions
	own, last := slices.Index(versions, r.Dialect.Version), len(versions)-1
	outcomes := map[int]string{}
	at := func(i int) string {
		if r.under[i] == nil {
			r.under[i] = r.try(versions[i])
		}
		if _, known := outcomes[i]; !known {
			outcomes[i] = outcomeOf(r.under[i])
		}
		return outcomes[i]
	}
	start := 0
	endRun := func(end int) {
		if outcome := at(start); outcome != "" && outcome != at(own) {
			sentences = append(sentences, "In "+r.Dialect.Title+" "+spanOfVersions(versions, start, end)+" "+outcome+".")
		}
		start = end + 1
	}
	var search func(low, high int)
	search = func(low, high int) {
		switch {
		case at(low) == at(high):
		case low+1 == high:
			endRun(low)
		default:
			search(low, (low+high)/2)
			search((low+high)/2, high)
		}
	}
	tried := []int{own}
	for i := range samples {
		tried = append(tried, i*last/(samples-1))
	}
	slices.Sort(tried)
	for i, high := range tried[1:] {
		search(tried[i], high)
	}
	endRun(last)
	return sentences
}

func spanOfVersions(versions []string, first, last int) string {
	switch {
	case first == last:
		return versions[first]
	case first == 0:
		return "before " + versions[last+1]
	case last == len(versions)-1:
		return versions[first] + " and later"
	}
	return versions[first] + " to " + versions[last]
}

func (r *survey) ofKey(key string) []string {
	if r.Broken != nil || !r.isPossible() {
		return nil
	}
	_, own := r.Locate(key)
	return r.runs(func(other *Result) string {
		value := other.valueInWords(key)
		for i := range other.Problems {
			p := &other.Problems[i]
			switch {
			case p.File == nil, r.Troubles(p.File, p.Path, func(same *check.Problem) bool { return same.Code == p.Code }):
			case p.Refused && check.IsError(*p):
				return "the stack fails at " + report.Place(p.File.Name, int(p.At.Line)) + ": " + p.Title
			case own.Node != nil && p.File.Name == own.Node.File.Name && p.At == own.Node.At && !p.Code.IsUnknown():
				return value + ", with the " + string(p.Severity) + ": " + p.Title
			}
		}
		return value
	})
}

func (r *Result) valueInWords(key string) string {
	const length = 80
	_, c := r.Locate(key)
	if c.Node == nil {
		return "it is not set"
	}
	layer := r.LayerOf(c.Node)
	switch why := r.Why(key); {
	case len(why.Definitions) > 0 && why.Definitions[0].Fate == api.FateIgnored && !c.Node.Is(tree.Map):
		return "it has no effect"
	case c.Node.Is(tree.Map) && !c.Node.IsLeaf():
		return "it is a mapping"
	case layer != nil && layer.Origin == api.FromDefaults:
		return "it is `" + report.Brief(r.Dialect.Syntax, c.Node, length) + "` by default"
	}
	return "it is `" + report.Brief(r.Dialect.Syntax, c.Node, length) + "`, from " + report.Source(c.Node)
}

// ofProblem names the releases in which a problem's entry and those around it have no problem, or returns "".
func (r *survey) ofProblem(p *check.Problem) string {
	if p.NoVersionNote || p.File == nil || len(p.Path) == 0 || !r.isPossible() {
		return ""
	}
	return strings.Join(r.runs(func(other *Result) string {
		layer := other.Named(p.File.Name)
		if other.Broken != nil || layer == nil || layer.Loaded == nil {
			return ""
		}
		// Below a key that the other release does not take, it checks nothing.
		for depth := range p.Path {
			if other.Troubles(p.File, p.Path[:depth+1], func(*check.Problem) bool { return true }) {
				return ""
			}
		}
		// The other release may move the keys below an old name one by one.
		if p.Code == check.RenamedKey && slices.ContainsFunc(other.Problems, func(below check.Problem) bool {
			return below.Code == p.Code && below.File == layer.File && len(below.Path) > len(p.Path) && slices.Equal(below.Path[:len(p.Path)], p.Path)
		}) {
			return ""
		}
		return "this is no problem"
	}), " ")
}

// versionNotes keeps what a page is told of other releases, so that a key press never resolves one.
type versionNotes struct {
	*survey
	byProblem map[problemKey]string
}

// problemKey tells a problem from others while its file is edited.
type problemKey struct{ file, path, title string }

// follow gives the problems of a result the notes that they had, and with findMore works out those that are missing.
func (n *versionNotes) follow(now *Result, findMore bool) {
	if n.survey == nil || !n.hasLayersOf(now) {
		n.byProblem = map[problemKey]string{}
	}
	if n.survey == nil || n.Result != now {
		n.survey = newSurvey(now)
	}
	findMore = findMore && now.Broken == nil
	now.VersionNote = func(p *check.Problem) string {
		if p.File == nil || !findMore && len(n.byProblem) == 0 {
			return ""
		}
		key := problemKey{p.File.Name, p.Path.Dotted(), p.Title}
		if _, known := n.byProblem[key]; findMore && !known {
			n.byProblem[key] = n.ofProblem(p)
		}
		return n.byProblem[key]
	}
}
