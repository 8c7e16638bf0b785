package scoped

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/stack"
	"github.com/confblame/confblame/core/tree"
)

// Include is a path in a list of includes, and what it names.
type Include struct {
	Item *tree.Node
	Target
}

// includesOf returns the includes of a project file as written, highest first, up to one past the limit.
func (p pathResolver) includesOf(loaded *dialect.Loaded) []Include {
	if loaded.Document == nil {
		return nil
	}
	var includes []Include
	if list := p.Project.wrapperOf(loaded.Document).Get(IncludeKey); list.Is(tree.List) {
		for _, item := range list.Children {
			if item = cmp.Or(item.Get("path"), item); item.Is(tree.String) && len(includes) <= stack.MaxFiles {
				includes = append(includes, Include{item, p.resolve(item.Text)})
			}
		}
	}
	return includes
}

// addIncludes mirrors included_config_scopes, in which a scope that is added again takes the place of its
// namesake. Relative paths start at root, which is only a guess for a main file outside its usual folder.
func (p *Planner) addIncludes(file dialect.Layer, root string, isSureRoot bool, scope string) {
	includes := pathResolver{p.Tool, p.Stack, p.Files, root}.includesOf(p.Load(file))
	if len(includes) > stack.MaxFiles {
		p.ReportTooManyIncludes(includes[stack.MaxFiles].Item)
		return
	}
	var ranked []Include
	places := map[string]int{}
	for _, inc := range slices.Backward(includes) {
		name := "file " + inc.identity
		if inc.IsFolder && p.Project.NamesFoldersByLastPart {
			name = "folder " + path.Base(inc.Name)
		}
		place, seen := places[name]
		if !seen {
			places[name], ranked = len(ranked), append(ranked, inc)
			continue
		}
		if hidden := ranked[place]; hidden.Name != inc.Name && !file.Off {
			p.ReportInclude(hidden, check.Warning, check.SkippedFile, p.Name+" never reads "+check.AsCode(hidden.Item.Text),
				"Of two included folders named "+check.AsCode(path.Base(inc.Name))+", it reads only the first, "+check.AsCode(inc.Item.Text)+". Rename one.")
		}
		ranked[place] = inc
	}

	for _, inc := range ranked {
		layer := p.LayerFor(file.Source, scope, inc.Name)
		layer.Member, layer.Off, layer.Fixed = true, file.Off, "The `include` list decides the order: first is highest."
		if inc.IsFolder {
			p.addFolderAlone(layer)
			continue
		}
		layer.Format, layer.Missing = p.Formats.Included, !inc.Exists
		if inc.Exists {
			p.AddFile(layer)
			continue
		}
		if p.Add(layer); !p.Layers[len(p.Layers)-1].Off {
			p.reportAbsent(inc, root, isSureRoot)
		}
	}
}

// ReportTooManyIncludes refuses the stack at the first include past the limit.
func (p *Planner) ReportTooManyIncludes(item *tree.Node) {
	p.ReportInclude(Include{Item: item}, check.Error, check.Limit, "The stack has too many includes",
		"With this one it is past the limit of "+strconv.Itoa(stack.MaxFiles)+".")
}

// LeftOut says what follows from an include that cannot be resolved.
const LeftOut = "The result lacks what it holds. "

// ReportUnknownName warns of an include whose path holds a name that has no value.
func (p *Planner) ReportUnknownName(inc Include) {
	p.ReportInclude(inc, check.Warning, UnresolvedInclude, "The include "+check.AsCode(inc.Item.Text)+" depends on "+check.AsCode(inc.Unknown),
		p.Name+" takes its value from the machine that it runs on, not from any config. "+LeftOut+
			"Give it with "+check.AsCode("--var '"+strings.TrimPrefix(inc.Unknown, "$")+"=VALUE'")+", or in the page drop the file on its card.")
}

func (p *Planner) reportAbsent(inc Include, root string, isSureRoot bool) {
	title := "The include " + check.AsCode(inc.Item.Text)
	isRelative := !path.IsAbs(inc.Name)
	var nearest string
	if strings.HasPrefix(inc.Unknown, "$"+p.Project.Noun+"_") {
		// Too like the tool's own names to be an environment variable.
		nearest = check.Likely(inc.Unknown[1:], slices.Sorted(maps.Keys(p.Project.Variables)))
	}
	switch {
	case inc.Unknown != "" && nearest == "":
		p.ReportUnknownName(inc)
	case !isSureRoot && isRelative:
		p.ReportInclude(inc, check.Warning, UnresolvedInclude, title+" depends on the "+p.Project.Noun,
			"It starts at the "+p.Project.Noun+"'s root, which a lone file does not tell. "+LeftOut+"Give the whole folder with "+check.AsCode("--"+p.Project.Kind)+".")
	default:
		detail, meant := p.Name+" looks for "+check.AsCode(inc.Name)+", and refuses the "+p.Project.Noun+" if it is not there.", ""
		if nearest != "" {
			meant = strings.Replace(inc.Item.Text, inc.Unknown[1:], nearest, 1)
		} else if beside := path.Join(p.Project.Folder, inc.Item.Text); isRelative && stack.Exists(p.Files, path.Join(root, beside)) {
			detail += " A relative path starts at the " + p.Project.Noun + "'s root, not at " + check.AsCode(p.Project.Folder) + "."
			meant = beside
		}
		problem := p.ReportInclude(inc, check.Error, MissingInclude, title+" is missing", detail)
		if problem.Refused = true; meant != "" {
			problem.OfferValue(p.Syntax.Write(&tree.Node{Text: meant}), nearest == "")
		}
	}
}

// ReportInclude returns the problem, which is valid until the next report.
func (p *Planner) ReportInclude(inc Include, severity check.Severity, kind *check.Code, title, detail string) *check.Problem {
	problem := check.At(inc.Item, severity, kind, title, detail)
	problem.Path, problem.OnValue, problem.Label = p.Project.Unwrapped(problem.Path), true, "not read"
	p.Report(problem)
	return &p.Problems[len(p.Problems)-1]
}
