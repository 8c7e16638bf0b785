package sections

import (
	"math"
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/dialect/scoped"
	"github.com/confblame/confblame/core/lazy"
	"github.com/confblame/confblame/core/shape"
	"github.com/confblame/confblame/core/tree"
)

// This file holds the rules that shapes name.

func requires(noticed shape.Stage, names ...string) shape.Rule {
	return func(c *shape.Checker, n *tree.Node) { Require(c, noticed, n, names...) }
}

// Require reports the keys that a mapping lacks.
func Require(c *shape.Checker, noticed shape.Stage, n *tree.Node, names ...string) {
	if !n.Is(tree.Map) {
		return
	}
	var absent []string
	for _, name := range names {
		if n.Get(name) == nil && !isMisspeltIn(n, name) {
			absent = append(absent, name)
		}
	}
	if absent == nil {
		return
	}
	var detail string
	if noticed == onLoad {
		detail = "It checks each file alone, so another scope cannot supply the rest."
	}
	c.Report(noticed, n, scoped.MissingKey, check.Subject(n)+" needs "+check.CodeSeries(absent, "and"), detail).Label = "no " + absent[0]
}

// isMisspeltIn tells that the lack of a key only follows from a typo that Ramble refuses.
func isMisspeltIn(n *tree.Node, name string) bool {
	return n.Written().Parent.Is(tree.List) && n.Written().Parent.Key != "executable_injection" &&
		slices.ContainsFunc(n.Children, func(entry *tree.Node) bool { return check.Distance(entry.Key, name, 1) <= 1 })
}

// onlyNewer warns of a key that only later versions accept there, and adds the advice.
func onlyNewer(advice string) shape.Rule {
	return func(c *shape.Checker, n *tree.Node) {
		c.Report(never, n, scoped.NewerKey, check.AsCode(n.Key)+" needs a newer Ramble here",
			"Ramble 0.6 refuses it, and 0.7 accepts it. It is merged here, but not checked."+advice).Label = "newer Ramble only"
	}
}

func checkCriterion(c *shape.Checker, n *tree.Node) {
	Require(c, atBuild, n, "name", "mode")
	switch mode := n.Get("mode"); {
	case mode == nil:
	case mode.Text == "fom_comparison":
		Require(c, atBuild, n, "fom_name", "formula")
	case mode.Text == "string" && n.Get("anti_match") == nil:
		Require(c, atBuild, n, "match")
	case mode.Text == "string" && n.Get("match") != nil:
		c.Report(atBuild, n.Get("anti_match"), check.BadValue, "A criterion takes `match` or `anti_match`, not both", "Write two criteria.")
	}
}

// RepeatCount reads `n_repeats` as Python's int() does, and reports whether that takes it.
func RepeatCount(n *tree.Node) (count int, ok bool) {
	if n.Kind == tree.Bool {
		return strings.Count(n.Text, "true"), true
	}
	number, isNumber := n.Number()
	if n.Kind == tree.String && pythonInteger().MatchString(n.Text) {
		number, _ = strconv.ParseFloat(strings.ReplaceAll(strings.TrimSpace(n.Text), "_", ""), 64)
		isNumber = true
	}
	if !isNumber || math.IsNaN(number) || math.IsInf(number, 0) {
		return 0, false
	}
	return int(max(min(number, math.MaxInt32), -1)), true
}

var pythonInteger = lazy.Pattern(`^\s*[+-]?\d+(_\d+)*\s*$`)

func checkRepeatCount(c *shape.Checker, n *tree.Node) {
	if _, ok := RepeatCount(n); !ok {
		c.Report(atBuild, n, check.BadValue, "`n_repeats` must be a whole number", "It does not expand variables here.").OnValue = true
	}
}

func checkMirrorNames(c *shape.Checker, n *tree.Node) {
	isWord := func(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsNumber(r) }
	for _, mirror := range n.Children {
		if mirror.KeyKind != tree.String || !strings.ContainsFunc(mirror.Key, isWord) {
			c.Report(onLoad, mirror, check.BadValue, check.AsCode(mirror.Key)+" cannot name a mirror", "A name is a string with a letter, a digit or `_` in it.")
		}
	}
}

func checkPackage(c *shape.Checker, n *tree.Node) {
	if spec := n.Get("spack_spec"); spec != nil {
		c.Report(atBuild, spec, check.RenamedKey, "`spack_spec` is now `pkg_spec`", "").OfferRename("pkg_spec", true)
	}
}

func checkSpackSection(c *shape.Checker, n *tree.Node) {
	if !n.IsLeaf() {
		reportSpackSection(c, atBuild, n)
	}
}

func refuseSpackSection(c *shape.Checker, n *tree.Node) { reportSpackSection(c, onLoad, n) }

func reportSpackSection(c *shape.Checker, noticed shape.Stage, n *tree.Node) {
	problem := c.Report(noticed, n, check.RenamedKey, "The section `spack` is now `software`", "")
	problem.Suggestion = "software"
	// In spack.yaml, the file's name must change with the key.
	if path.Base(n.File.Name) != "spack.yaml" {
		problem.OfferRename("software", false)
	}
}

func checkSpackFlags(c *shape.Checker, n *tree.Node) {
	problem := c.Report(never, n, check.RenamedKey, "`spack_flags` is now `spack`",
		"Ramble still converts it on loading: `install: X` replaces this file's `spack:install` with `flags: X`.")
	problem.Suggestion, problem.Label = "spack", "former spelling"
}

func checkModuleRoots(c *shape.Checker, n *tree.Node) {
	c.Report(never, n, check.RemovedKey, "`module_roots` is no longer read", "Ramble prints a warning and ignores it.").OfferRemoval(true)
}
