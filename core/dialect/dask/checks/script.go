package checks

import (
	"slices"
	"strings"

	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/dialect/dask/env"
	"github.com/confblame/confblame/core/dialect/dask/python"
	"github.com/confblame/confblame/core/dialect/dask/release"
	"github.com/confblame/confblame/core/dialect/dask/script"
	"github.com/confblame/confblame/core/lazy"
	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/yaml/edit"
)

// checkScripts warns of what each section's job script shows. None of it is an error, as a program may pass other values.
func (c *stackChecker) checkScripts(config script.Config) {
	known, reported := len(c.Problems), map[*tree.Node]bool{}
	for _, problem := range c.Problems {
		reported[problem.Node] = problem.Code != check.RenamedKey || reported[problem.Node]
	}
	for _, section := range config.Sections() {
		job := config.Job(section.Key, config.SystemOf(section))
		c.warnOfFaults(job)
		c.checkShebang(job)
		options := slurmOptions(job)
		c.checkWalltimes(job, options)
		c.checkDirectives(job, options)
		c.checkDropped(job)
		c.checkWorkerOptions(job)
	}
	// A value that has a problem needs none for what follows from it.
	found := slices.DeleteFunc(c.Problems[known:], func(p check.Problem) bool {
		isSecond := reported[p.Node]
		reported[p.Node] = true
		return isSecond || !c.isJudged(p.Node)
	})
	c.Problems = c.Problems[:known+len(found)]
}

func (c *stackChecker) warnOfFaults(job *script.Job) {
	for _, fault := range job.Faults {
		fault.Severity, fault.Refused, fault.Fails, fault.Editor = check.Warning, false, true, c.editorOf(fault.Node)
		if fault.Code == check.UnknownKey && fault.Suggestion != "" {
			fault.OfferRename(fault.Suggestion, check.Hyphenated(fault.Node.Key) == check.Hyphenated(fault.Suggestion))
			fault.Meant = nil // its two spellings are one key to the merge
		}
		c.Problems = append(c.Problems, fault)
	}
}

// warnOfValue adds a warning that underlines a value. The result is valid until the next one.
func (c *stackChecker) warnOfValue(n *tree.Node, code *check.Code, label, title, detail string) *check.Problem {
	problem := c.warn(n, code, label, title, detail)
	problem.OnValue = n.IsScalar()
	return problem
}

var commentAsShebang = lazy.Pattern(`^[^#]*:[ \t]+(#!.*\S)`)

func (c *stackChecker) checkShebang(job *script.Job) {
	n := job.Section.Entry("shebang")
	if n == nil || strings.HasPrefix(n.Text, "#!") || n.Kind != tree.Null && job.System != "slurm" {
		return
	}
	detail := "The job script starts with " + check.AsCode(check.Shorten(python.Str(n))) + " in place of a `#!` line"
	if job.System == "slurm" {
		detail += ", so sbatch refuses it"
	}
	match := commentAsShebang().FindStringSubmatchIndex(n.File.Line(n.At.Line))
	if match == nil || n.Kind != tree.Null {
		c.warnOfValue(n, BadDirective, "no #! line", "`shebang` is "+check.Describe(n.Kind, n.Text), detail+".")
		return
	}
	start, end := n.File.LineStart(n.At.Line)+match[2], n.File.LineStart(n.At.Line)+match[3]
	problem := c.warn(n, check.ReadAs, "read as null", "The shebang is read as a comment", "To YAML a `#` after a space starts a comment, so `shebang` is null. "+detail+".")
	shebang, _, _ := strings.Cut(n.File.Text[start:end], " #")
	shebang = strings.TrimSpace(shebang)
	problem.Suggestion = python.AsYAML(shebang)
	problem.Offer("Quote the value", false, func() []edit.Edit {
		return []edit.Edit{{Start: start, End: start + len(shebang), Text: python.AsYAML(shebang)}}
	})
}

// checkLink reports the names in the dashboard's link that distributed cannot fill.
func (c *stackChecker) checkLink(variables env.Variables) {
	link := release.LookUp(c.Merged, env.Link)
	unset := variables.UnsetIn(link)
	if len(unset) > 0 && c.isJudged(link) {
		c.warnOfValue(link, UnsetVariable, "not set", "The environment has no "+check.CodeSeries(unset, "or"),
			"distributed fills the link from `scheme`, `host`, `port` and the environment. On any other name it fails with a KeyError, so the dashboard has no link.")
	}
}
