package sections

import (
	"slices"
	"strings"

	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/dialect/scoped"
	"github.com/confblame/confblame/core/shape"
	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/yaml/edit"
)

// The problems that only Spack's files have.
var (
	IgnoredSetting = &check.Code{Name: "ignored-setting", Meaning: "Spack accepts the setting, but it has no effect or is deprecated."}
	OldRepos       = &check.Code{Name: "old-repos", Meaning: "`repos` is a list, which Spack converts with what it finds on the disk."}
)

// former is a key that older versions took under a parent. Its successor is a new name for it, if it has one.
type former struct{ parents, name, successor, advice string }

const inModules = "modules.*.tcl modules.*.lmod"

var formers = []former{
	{"", "concretization", "", "Write `concretizer: {unify: true}` for `together`, or `false` for `separately`."},
	{"", "gitlab-ci", "", "The section `ci` took its place, with another layout."},
	{"config", "module_roots", "", "Set `modules:default:roots` instead."},
	{"config", "install_missing_compilers", "", "A compiler is now a dependency like any other."},
	{"config", "install_path_scheme", "", "Set `config:install_tree:projections:all` instead."},
	{"config", "terminal_title", "", "Set `config:install_status` instead."},
	{"config", "concretizer", "", "There is only one solver now, which the section `concretizer` sets up."},
	{"config", "concretization_cache", "", "It now belongs in the section `concretizer`."},
	{"packages.*", "paths", "", "List each one under `externals`, with a `spec` and a `prefix`."},
	{"packages.*", "modules", "", "List each one under `externals`, with a `spec` and its `modules`."},
	{"packages.*", "compiler", "", "Use `prefer` or `require`, with a spec such as `'%gcc'`."},
	{"packages.*", "providers", "", "It stands only under `all`. For one package use `prefer` or `require`, with a spec such as `^mpich`."},
	{"packages.*", "target", "", "It stands only under `all`. For one package use `prefer` or `require`, with a spec such as `target=zen3`."},
	{"packages.all", "version", "", "It stands only under a package's name."},
	{"modules", "enable", "", inNamedSet},
	{"modules", "tcl", "", inNamedSet},
	{"modules", "lmod", "", inNamedSet},
	{inModules, "whitelist", "include", ""},
	{inModules, "blacklist", "exclude", ""},
	{inModules, "blacklist_implicits", "exclude_implicits", ""},
	{"modules.*.tcl.all.filter modules.*.lmod.all.filter modules.*.tcl.*.filter modules.*.lmod.*.filter", "environment_blacklist", "exclude_env_vars", ""},
	{"mirrors.* mirrors.*.fetch mirrors.*.push", "access_token", "", "Name the variable that holds it in `access_token_variable`."},
}

const inNamedSet = "It belongs in a named set, such as `modules:default`."

// amend adds what Spack's schemas do not say: old keys, idle ones and newer forms.
func amend(all *shape.Shape) {
	at := func(dotted string) *shape.Key {
		return all.FindExactly(tree.Keys(strings.FieldsFunc(dotted, func(r rune) bool { return r == '.' })...))
	}
	for _, f := range formers {
		for parent := range strings.SplitSeq(f.parents, " ") {
			in := at(parent).Shape
			in.Add(shape.Entry(f.name, shape.Anything.With(f.rule(in)), "").Hide())
		}
	}
	for dotted, about := range abouts {
		at(dotted).About = about
	}
	for _, key := range at("packages.all").Shape.Keys {
		if own := at("packages.*").Shape.Named(key.Name); key.About == "" && own != nil {
			key.About = own.About
		}
	}
	addRule := func(dotted string, rule shape.Rule) { at(dotted).Shape = withRule(at(dotted).Shape, rule) }
	addRule("packages.*.version", checkVersions)
	addRule("repos", checkRepos)
	addRule("compilers", func(c *shape.Checker, n *tree.Node) {
		if !n.IsLeaf() {
			c.Report(shape.Never, n, IgnoredSetting, "The `compilers` section is deprecated",
				"Spack reads it only while `packages` lists no compiler, and then converts it. List each compiler under `externals` instead.").Label = "deprecated"
		}
	})
	at("packages.all.compiler").Hide()
	for _, name := range IdleInAll {
		addRule("packages.all."+name, checkIdleInAll)
	}
	at("config").Shape.Add(shape.Entry("fail_fast", shape.Anything, "Whether `spack test` stops at the first failure.").Hide())

	// The keys of a pipeline's jobs are GitLab's, and Spack passes them on.
	acceptAnyKey(at("ci").Shape)
	specs := at("specs").Shape
	specs.Item = shape.Anything.With(allowGroups(specs.Item))
}

func acceptAnyKey(s *shape.Shape) {
	if s.Keys != nil && s.Free == nil && s.KeyStage == shape.Never {
		s.Free = shape.Entry("<name>", shape.Anything, "")
	}
	if s.Free != nil && s.IsFree == nil {
		s.IsFree = func(*tree.Node) bool { return true }
	}
	for _, key := range s.Keys {
		acceptAnyKey(key.Shape)
	}
	if s.Item != nil {
		acceptAnyKey(s.Item)
	}
}

func (f former) rule(in *shape.Shape) shape.Rule {
	return func(c *shape.Checker, n *tree.Node) {
		// Where names are free, this one is still fine with a value that suits any other.
		if in.Free != nil && !slices.ContainsFunc(c.Tool.Check(n, in.Free.Shape), check.IsError) {
			return
		}
		if f.successor != "" {
			c.Report(in.KeyStage, n, check.RenamedKey, check.AsCode(f.name)+" is now called "+check.AsCode(f.successor), "").OfferRename(f.successor, true)
			return
		}
		problem := c.Report(in.KeyStage, n, check.RemovedKey, "Spack no longer takes "+check.AsCode(f.name)+" here", f.advice)
		if problem.Label = "removed key"; !problem.Refused {
			problem.Title = "Spack no longer uses " + check.AsCode(f.name)
			problem.OfferRemoval(false)
		}
	}
}

func allowGroups(item *shape.Shape) shape.Rule {
	return func(c *shape.Checker, n *tree.Node) {
		if group := n.Get("group"); group != nil {
			c.Report(shape.Never, group, scoped.NewerKey, "`group` needs a newer Spack",
				"Spack 1.1 refuses the file, and later versions read it. This item is not checked.").Label = "newer form"
		} else {
			c.Check(n, item)
		}
	}
}

// checkVersions leaves a lost last zero, as in 1.10, and a leading one to check.Lookalikes.
func checkVersions(c *shape.Checker, list *tree.Node) {
	lookalikes := func(item *tree.Node) bool {
		return item.Kind == tree.Float && strings.HasSuffix(item.Raw, "0") && !strings.ContainsAny(item.Raw, "eE") ||
			item.Kind == tree.Int && item.Raw[0] == '0' && len(item.Text) > 1 && strings.HasSuffix(item.Raw, item.Text)
	}
	for _, item := range list.Children {
		if item.IsNumber() && item.Raw != pythonText(item) && (item.File.Name == scoped.SettingsName || !lookalikes(item)) {
			problem := c.Report(shape.Never, item, check.ReadAs, check.AsCode(item.Raw)+" is read as "+pythonText(item),
				"It is a number, so it names another version. Quote it to keep it as written.")
			problem.OnValue, problem.Label = true, "read as "+pythonText(item)
			problem.Offer("Quote the value", true, func() []edit.Edit { return edit.Quote(item) })
		}
	}
}

func checkRepos(c *shape.Checker, n *tree.Node) {
	if len(n.Items()) > 0 {
		c.Report(shape.Never, n, OldRepos, "`repos` is shown as written, not as Spack merges it",
			"Spack turns the list into a mapping, keyed by the namespace in each folder's `repo.yaml`, and keeps the lower scopes' entries. Write `NAMESPACE: PATH` for each.").Label = "old form"
	}
}

// IdleInAll are the keys that `packages:all` takes, and that change nothing.
var IdleInAll = []string{"compiler", "buildable", "package_attributes"}

// WhyIdle says why an entry of IdleInAll has no effect. It is "" for a value that asks for none.
func WhyIdle(n *tree.Node) string {
	switch {
	case n == nil, n.Text == "true", n.IsLeaf() && !n.IsScalar():
		return ""
	case n.Key == "compiler":
		return "Spack has ignored it since 1.0. Use `prefer` or `require`, with a spec such as `'%gcc'`."
	}
	return "Spack 1.1 reads it only under a package's own name."
}

func checkIdleInAll(c *shape.Checker, n *tree.Node) {
	if reason := WhyIdle(n); reason != "" {
		problem := c.Report(shape.Never, n, IgnoredSetting, check.AsCode(n.Key)+" has no effect under `all`", reason)
		problem.Label = "no effect"
		problem.OfferRemoval(false)
	}
}

func refuseEnvironmentsRoot(c *shape.Checker, config *tree.Node) {
	if n := config.Get("environments_root"); n != nil {
		c.Report(shape.OnLoad, n, check.BadValue, "An environment cannot set `environments_root`", "Set it in the user, site or system scope.")
	}
}

// Unsigned returns a key without the one `+` or `-` that it ends in, and whether it has one.
func Unsigned(key string) (string, bool) {
	name := strings.TrimRight(key, "+-")
	return name, name != "" && len(name) == len(key)-1
}

// SignAdvice explains a key for which Unsigned holds.
const SignAdvice = "In a file, a `+` or `-` before the colon is part of the key's name; it joins values only in a `-c` setting."

// checkSign is for keys that the user names. Spack takes a signed one as a name of its own.
func checkSign(c *shape.Checker, n *tree.Node) {
	if name, isSigned := Unsigned(n.Key); isSigned {
		problem := c.Report(shape.Never, n, check.UnknownKey, check.AsCode(n.Key)+" is another key than "+check.AsCode(name), SignAdvice)
		problem.Label = "another key"
		problem.OfferRename(name, false)
	}
}
