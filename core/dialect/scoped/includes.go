package scoped

import (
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

// include is one item of a project file's list.
type include struct {
	item *tree.Node
	target
}

// includesOf returns the includes of a project file as written, highest first, up to one past the limit.
func (p pathResolver) includesOf(loaded *dialect.Loaded) []include {
	if loaded.Document == nil {
		return nil
	}
	var includes []include
	if list := p.Project.wrapperOf(loaded.Document).Get(IncludeKey); list.Is(tree.List) {
		for _, item := range list.Children {
			if item.Is(tree.String) && len(includes) <= stack.MaxFiles {
				includes = append(includes, include{item, p.resolve(item.Text)})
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
		p.reportInclude(includes[stack.MaxFiles], check.Error, check.Limit, "The "+p.Project.Noun+" has too many includes",
			"With this one it is past the limit of "+strconv.Itoa(stack.MaxFiles)+".")
		return
	}
	var ranked []include
	places := map[string]int{}
	for _, inc := range slices.Backward(includes) {
		name := "file " + inc.identity
		if inc.isFolder && p.Project.NamesFoldersByLastPart {
			name = "folder " + path.Base(inc.name)
		}
		place, seen := places[name]
		if !seen {
			places[name], ranked = len(ranked), append(ranked, inc)
			continue
		}
		if hidden := ranked[place]; hidden.name != inc.name && !file.Off {
			p.reportInclude(hidden, check.Warning, check.SkippedFile, p.Name+" never reads "+check.AsCode(hidden.item.Text),
				"Of two included folders named "+check.AsCode(path.Base(inc.name))+", it reads only the first, "+check.AsCode(inc.item.Text)+". Rename one.")
		}
		ranked[place] = inc
	}

	for _, inc := range ranked {
		layer := p.layerOf(file.Source, scope, inc.name)
		layer.Member, layer.Off, layer.Fixed = true, file.Off, "The `include` list decides the order: first is highest."
		if inc.isFolder {
			p.addFolderAlone(layer)
			continue
		}
		layer.Format, layer.Missing = p.formats.included, !inc.exists
		if inc.exists {
			p.AddFile(layer)
			continue
		}
		if p.Add(layer); !p.Layers[len(p.Layers)-1].Off {
			p.reportAbsent(inc, root, isSureRoot)
		}
	}
}

func (p *Planner) reportAbsent(inc include, root string, isSureRoot bool) {
	const leftOut = "The result lacks what it holds. "
	title := "The include " + check.AsCode(inc.item.Text)
	isRelative := !path.IsAbs(inc.name)
	var nearest string
	if strings.HasPrefix(inc.unknown, "$"+p.Project.Noun+"_") {
		// Too like the tool's own names to be an environment variable.
		nearest = check.Likely(inc.unknown[1:], slices.Sorted(maps.Keys(p.Project.Variables)))
	}
	switch {
	case inc.unknown != "" && nearest == "":
		p.reportInclude(inc, check.Warning, UnresolvedInclude, title+" depends on "+check.AsCode(inc.unknown),
			p.Name+" takes its value from the machine that it runs on, not from any config. "+leftOut+
				"Give it with "+check.AsCode("--var '"+strings.TrimPrefix(inc.unknown, "$")+"=VALUE'")+", or in the page drop the file on its card.")
	case !isSureRoot && isRelative:
		p.reportInclude(inc, check.Warning, UnresolvedInclude, title+" depends on the "+p.Project.Noun,
			"It starts at the "+p.Project.Noun+"'s root, which a lone file does not tell. "+leftOut+"Give the whole folder with "+check.AsCode("--"+p.Project.Kind)+".")
	default:
		detail, meant := p.Name+" looks for "+check.AsCode(inc.name)+", and refuses the "+p.Project.Noun+" if it is not there.", ""
		if nearest != "" {
			meant = strings.Replace(inc.item.Text, inc.unknown[1:], nearest, 1)
		} else if _, err := p.Files.Stat(path.Join(root, p.Project.Folder, inc.item.Text)); err == nil && isRelative {
			detail, meant = detail+" A relative path starts at the "+p.Project.Noun+"'s root, not at "+check.AsCode(p.Project.Folder)+".", path.Join(p.Project.Folder, inc.item.Text)
		}
		problem := p.reportInclude(inc, check.Error, MissingInclude, title+" is missing", detail)
		if problem.Refused = true; meant != "" {
			problem.OfferValue(p.Syntax.Write(&tree.Node{Text: meant}), nearest == "")
		}
	}
}

// reportInclude returns the problem, which is valid until the next report.
func (p *Planner) reportInclude(inc include, severity check.Severity, kind *check.Code, title, detail string) *check.Problem {
	problem := check.At(inc.item, severity, kind, title, detail)
	problem.Path, problem.OnValue, problem.Label = p.Project.Unwrapped(problem.Path), true, "not read"
	p.Report(problem)
	return &p.Problems[len(p.Problems)-1]
}
