package spack

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/dialect/scoped"
	"github.com/confblame/confblame/core/dialect/spack/when"
	"github.com/confblame/confblame/core/stack"
	"github.com/confblame/confblame/core/tree"
)

var badInclude = &check.Code{Name: "bad-include", Meaning: "Includes form a cycle, or a condition fails, so Spack refuses to start."}

const includeFile = scoped.IncludeKey + scoped.SectionSuffix

// maxIncludeDepth is Spack's own limit.
const maxIncludeDepth = 100

// includeList returns a scope's `include` entry, or nil, and the file that holds it.
func (w *walker) includeList(s scope) (*tree.Node, dialect.Layer) {
	file := s.Layer
	if !s.isFile {
		file = scoped.In(file, includeFile)
	}
	if s.Missing || w.IsOff(file) || !w.exists(file.Name) {
		return nil, file
	}
	// A file that cannot be read is reported when it is added. The test on the text spares others from being loaded one by one.
	if file.Text, _ = w.Files.Read(file.Name); !strings.Contains(file.Text, scoped.IncludeKey) {
		return nil, file
	}
	file.Origin = api.FromFile
	doc := w.Load(file).Document
	if doc == nil {
		return nil, file
	}
	return cmp.Or(doc.Root.Get(w.Project.Key), doc.Root).Get(scoped.IncludeKey), file
}

// visitIncludes mirrors ConfigScope.included_scopes and Configuration._filter_overridden.
func (w *walker) visitIncludes(s scope) {
	list, file := w.includeList(s)
	if list == nil {
		return
	}
	overrides := list.Has(tree.Override) && w.overrider == "" && s.Skipped == ""
	if overrides {
		w.overrider = file.Name
	}
	w.open = append(w.open, stack.Clean(s.Name))
	listed := map[string]bool{}
	for _, entry := range list.Items() {
		for _, included := range w.scopesOf(entry, s, path.Dir(file.Name)) {
			if identity := cmp.Or(included.name, "/"+included.Name); !listed[identity] {
				listed[identity] = included.Skipped == ""
				w.visit(included)
			}
		}
	}
	if w.open = w.open[:len(w.open)-1]; overrides {
		w.dropper = file.Name
	}
}

func textOf(n *tree.Node) string {
	if !n.Is(tree.String) {
		return ""
	}
	return n.Text
}

// scopesOf returns what one entry brings in. A relative path starts at folder.
func (w *walker) scopesOf(entry *tree.Node, parent scope, folder string) []scope {
	item := cmp.Or(entry.Get("path"), entry.Get("git"), entry)
	written := textOf(item)
	if replacement, isSet := w.vars.Vars[textOf(entry.Get("path_override_env_var"))]; isSet && entry.Get("path_override_env_var") != nil {
		written = replacement
	}
	if written == "" || w.isPastLimit(item) {
		return nil // the check of the file reports a wrong type
	}
	included := scope{Layer: w.LayerFor(parent.Source, parent.Scope, ""), name: textOf(entry.Get("name"))}
	included.Member, included.Fixed = true, "The `include` list decides the order: first is highest."
	if parent.Scope == w.Project.FileScope {
		included.Scope = scoped.Includes
	}
	isStock := parent.name == spackScope && slices.ContainsFunc(stockScopes, func(s stockScope) bool { return s.name == included.name && s.path == textOf(item) })
	if isStock {
		included.Scope = included.name
		if written != textOf(item) {
			folder = "." // as the user gave it
		}
	}

	inc := scoped.Include{Item: item, Target: w.Resolve(w.vars, w.Files, folder, strings.TrimPrefix(written, "file://"))}
	isRemote := entry.Get("git") != nil || strings.Contains(written, "://") && !strings.HasPrefix(written, "file://")
	if isRemote {
		address := withoutAccess(written)
		inc.Target = w.Resolve(w.vars, w.Files, ".", cmp.Or(w.vars.Vars[address], address))
		written = address
	}
	included.Name, w.Named[inc.Name] = inc.Name, true
	switch included.Skipped = w.whySkipped(entry.Get("when"), inc, written); {
	case included.Skipped != "" && (isStock || !inc.Exists):
		return nil
	case included.Skipped != "":
		return []scope{included}
	case isStock && w.visitGiven(included.name, ""), isStock && !inc.Exists:
		return nil
	case !inc.Exists:
		return w.absent(included, entry, inc, isRemote)
	case entry.Get("git") == nil:
		return w.present(included, inc)
	}
	var scopes []scope
	for _, item := range entry.Get("paths").Items() {
		inside := scoped.Include{Item: item, Target: w.Resolve(w.vars, w.Files, inc.Name, item.Text)}
		if included.Name = inside.Name; inside.Exists {
			scopes = append(scopes, w.present(included, inside)...)
		} else {
			scopes = append(scopes, w.absent(included, entry, inside, false)...)
		}
	}
	return scopes
}

func (w *walker) isPastLimit(item *tree.Node) bool {
	if w.entries++; w.entries == stack.MaxFiles+1 {
		w.ReportTooManyIncludes(item)
	}
	return w.entries > stack.MaxFiles
}

// withoutAccess returns a URL's host and path. The other parts may hold secrets, and would not do in a file's name.
func withoutAccess(url string) string {
	if _, rest, found := strings.Cut(url, "://"); found {
		url = rest
	}
	url, _, _ = strings.Cut(url, "?")
	return strings.TrimLeft(url[strings.LastIndex(url, "@")+1:], "/")
}

// whySkipped evaluates a condition, which may be nil. It returns "" if Spack takes the include.
func (w *walker) whySkipped(condition *tree.Node, inc scoped.Include, written string) string {
	if textOf(condition) == "" {
		return ""
	}
	outcome := when.Evaluate(condition.Text, func(name string) (string, bool) {
		value, isGiven := w.vars.Vars[name]
		return value, isGiven
	})
	answerName := "when:" + written
	if answer, isGiven := w.vars.Vars[answerName]; isGiven {
		outcome = when.Outcome{True: strings.EqualFold(answer, "true")}
	}
	give := func(setting string) string {
		return "Give it with " + check.AsCode("--var '"+setting+"'") + ", or in the page under Options."
	}
	inc.Item = condition
	switch {
	case outcome.True:
		return ""
	case outcome.Raises != "":
		w.ReportInclude(inc, check.Error, badInclude, "The condition needs the variable "+check.AsCode(outcome.Raises),
			"Spack stops if it is unset. "+give(outcome.Raises+"=VALUE")+" With `env.get`, it may be unset.").Refused = true
	case outcome.Needs != "":
		w.ReportInclude(inc, check.Warning, scoped.UnresolvedInclude, "The include "+check.AsCode(written)+" depends on "+check.AsCode(outcome.Needs),
			"Spack takes that from the machine that it runs on. "+scoped.LeftOut+give(outcome.Needs+"=VALUE"))
	case outcome.Unsupported:
		w.ReportInclude(inc, check.Warning, scoped.UnresolvedInclude, "The condition of "+check.AsCode(written)+" is not evaluated",
			"It is Python of a form that only running it would answer. "+scoped.LeftOut+"The answer is `true` or `false`. "+give(answerName+"=true"))
	default:
		return "Its condition " + check.AsCode(check.Shorten(condition.Text)) + " is false."
	}
	return "Its condition " + check.AsCode(check.Shorten(condition.Text)) + " has no answer."
}

func (w *walker) present(included scope, inc scoped.Include) []scope {
	if slices.Contains(w.open, inc.Name) || len(w.open) > maxIncludeDepth {
		w.ReportInclude(inc, check.Error, badInclude, "The include "+check.AsCode(inc.Item.Text)+" never ends",
			"It leads back to the scope that holds it, and Spack "+version+" stops after "+strconv.Itoa(maxIncludeDepth)+" levels.").Refused = true
		return nil
	}
	if included.isFile = !inc.IsFolder; included.isFile {
		included.Format = w.Formats.Included
	}
	return []scope{included}
}

// absent reports an include that is not there. Unless it is optional, it has a card to drop the file on.
func (w *walker) absent(included scope, entry *tree.Node, inc scoped.Include, isRemote bool) []scope {
	included.isFile, included.Missing, included.Format, included.name = true, true, w.Formats.Included, ""
	title := "The include " + check.AsCode(inc.Item.Text)
	optional := entry.Get("optional")
	switch isOptional := optional.Is(tree.Bool) && optional.Text == "true"; {
	case w.IsOff(included.Layer):
	case isRemote:
		address := withoutAccess(inc.Item.Text)
		w.ReportInclude(inc, check.Warning, scoped.UnresolvedInclude, "The include "+check.AsCode(address)+" is not fetched",
			scoped.LeftOut+"Give a copy with "+check.AsCode("--var '"+address+"=PATH'")+", or in the page drop it on its card.")
	case strings.EqualFold(inc.Unknown, "$env"):
		if isOptional {
			w.ReportInclude(inc, check.Warning, check.Unexpanded, title+" is never found", envAdvice)
			return nil
		}
		problem := w.ReportInclude(inc, check.Error, scoped.MissingInclude, title+" is missing", envAdvice)
		if _, rest, found := strings.Cut(inc.Item.Text, "/"); found && strings.HasPrefix(inc.Item.Text, "$") {
			problem.OfferValue(w.Syntax.Write(&tree.Node{Text: rest}), false)
		}
		problem.Refused = true
	case inc.Unknown != "":
		w.ReportUnknownName(inc)
	case isOptional:
		return nil
	default:
		w.ReportInclude(inc, check.Error, scoped.MissingInclude, title+" is missing",
			"Spack "+version+" looks for "+check.AsCode(inc.Name)+", and stops if it is not there, unless the entry has `optional: true`.").Refused = true
	}
	return []scope{included}
}

const envAdvice = "Spack " + version + " replaces `$env` only in the includes of a `-C` scope, while an environment is active. A relative path starts at the including file's folder."
