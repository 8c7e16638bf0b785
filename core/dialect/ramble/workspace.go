package ramble

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/stack"
	"github.com/confblame/confblame/core/tree"
)

// workspaceRoot is where relative includes start. It is only a guess for a workspace file outside `configs`.
type workspaceRoot struct {
	folder  string
	certain bool
}

func rootOf(workspaceFile string) (folder string, certain bool) {
	folder = path.Dir(workspaceFile)
	if path.Base(folder) == configsFolder {
		return path.Dir(folder), true
	}
	return folder, false
}

// activeWorkspace returns the index of the source that Ramble would use, or -1: the
// last that is on, else the last.
func activeWorkspace(s *stack.Stack) int {
	active := -1
	for i, source := range s.Sources {
		if source.Kind == workspaceKind && (!source.Off || active < 0 || s.Sources[active].Off) {
			active = i
		}
	}
	return active
}

func (p *planner) workspaceFile(source int) dialect.Layer {
	file := in(in(layerOf(source, workspaceFileScope, p.Stack.Sources[source].Value), configsFolder), workspaceFileName)
	file.Format = formats().workspace
	return file
}

func (p *planner) addWorkspace(source int) {
	root := p.Stack.Sources[source].Value
	problems := len(p.Problems)
	file := p.AddFile(p.workspaceFile(source))
	p.Layers = p.Layers[:len(p.Layers)-1]
	if !file.Missing {
		p.addIncludes(file, workspaceRoot{root, true}, includesScope)
	} else if len(p.Problems) > problems && p.Problems[problems].Code == check.MissingSource {
		p.Problems[problems].Detail += " A workspace is the folder that holds `configs/ramble.yaml`."
	}

	for i, other := range p.Stack.Sources {
		if other.Kind == workspaceKind && i != source {
			inactive := p.workspaceFile(i)
			inactive.Member = false
			if other.Off {
				p.Add(inactive)
			} else {
				p.skip(inactive, "Ramble has one active workspace, and "+code(root)+" comes later.", true)
			}
		}
	}
	p.Layers = append(p.Layers, file)
	if configs := in(layerOf(source, workspaceFolderScope, root), configsFolder); p.IsFolder(configs.Name) {
		p.addWorkspaceScope(configs)
	}
}

// include is one item of a workspace file's list.
type include struct {
	item *tree.Node
	target
}

// includesOf returns the includes of a workspace file as written, highest first, up to one past the limit.
func includesOf(loaded *dialect.Loaded, paths pathResolver) []include {
	if loaded.Document == nil {
		return nil
	}
	var includes []include
	if list := wrapperOf(loaded.Document).Get(includeKey); list.Is(tree.List) {
		for _, item := range list.Children {
			if item.Is(tree.String) && len(includes) <= stack.MaxFiles {
				includes = append(includes, include{item, paths.resolve(item.Text)})
			}
		}
	}
	return includes
}

// addIncludes mirrors Workspace.included_config_scopes. That names a folder's scope by its
// last part alone, and a scope that is added again takes the place of its namesake.
func (p *planner) addIncludes(file dialect.Layer, root workspaceRoot, scope string) {
	includes := includesOf(p.Load(file), pathResolver{p.Stack, p.Files, root.folder})
	if len(includes) > stack.MaxFiles {
		p.reportInclude(includes[stack.MaxFiles], check.Error, check.Limit, "The workspace has too many includes",
			"With this one it is past the limit of "+strconv.Itoa(stack.MaxFiles)+".")
		return
	}
	var ranked []include
	places := map[string]int{}
	for _, inc := range slices.Backward(includes) {
		name := "file " + inc.identity
		if inc.isFolder {
			name = "folder " + path.Base(inc.name)
		}
		place, seen := places[name]
		if !seen {
			places[name], ranked = len(ranked), append(ranked, inc)
			continue
		}
		if hidden := ranked[place]; hidden.name != inc.name && !file.Off {
			p.reportInclude(hidden, check.Warning, check.SkippedFile, "Ramble never reads "+code(hidden.item.Text),
				"Of two included folders named "+code(path.Base(inc.name))+", it reads only the first, "+code(inc.item.Text)+". Rename one.")
		}
		ranked[place] = inc
	}

	for _, inc := range ranked {
		layer := layerOf(file.Source, scope, inc.name)
		layer.Member, layer.Off, layer.Fixed = true, file.Off, "The `include` list decides the order: first is highest."
		if inc.isFolder {
			p.addWorkspaceScope(layer)
			continue
		}
		layer.Format, layer.Missing = formats().included, !inc.exists
		if inc.exists {
			p.AddFile(layer)
			continue
		}
		if p.Add(layer); !p.Layers[len(p.Layers)-1].Off {
			p.reportAbsent(inc, root)
		}
	}
}

func (p *planner) reportAbsent(inc include, root workspaceRoot) {
	const leftOut = "The result lacks what it holds. "
	title := "The include " + code(inc.item.Text)
	isRelative := !path.IsAbs(inc.name)
	var nearest string
	if strings.HasPrefix(inc.unknown, "$workspace_") {
		// Too like Ramble's own names to be an environment variable.
		nearest = check.Likely(inc.unknown[1:], workspaceVariables)
	}
	switch {
	case inc.unknown != "" && nearest == "":
		p.reportInclude(inc, check.Warning, unresolvedInclude, title+" depends on "+code(inc.unknown),
			"Ramble takes its value from the machine that it runs on, not from any config. "+leftOut+
				"Give it with "+code("--var '"+strings.TrimPrefix(inc.unknown, "$")+"=VALUE'")+", or in the page drop the file on its card.")
	case !root.certain && isRelative:
		p.reportInclude(inc, check.Warning, unresolvedInclude, title+" depends on the workspace",
			"It starts at the workspace's root, which a lone file does not tell. "+leftOut+"Give the whole folder with `--workspace`.")
	default:
		detail, meant := "Ramble looks for "+code(inc.name)+", and refuses the workspace without it.", ""
		if nearest != "" {
			meant = strings.Replace(inc.item.Text, inc.unknown[1:], nearest, 1)
		} else if _, err := p.Files.Stat(path.Join(root.folder, configsFolder, inc.item.Text)); err == nil && isRelative {
			detail, meant = detail+" A relative path starts at the workspace's root, not at `configs`.", path.Join(configsFolder, inc.item.Text)
		}
		problem := p.reportInclude(inc, check.Error, missingInclude, title+" does not exist", detail)
		if problem.Refused = true; meant != "" {
			problem.OfferValue(Syntax.Write(&tree.Node{Text: meant}), nearest == "")
		}
	}
}

// reportInclude returns the problem, which is valid until the next report.
func (p *planner) reportInclude(inc include, severity check.Severity, kind *check.Code, title, detail string) *check.Problem {
	problem := check.At(inc.item, severity, kind, title, detail)
	problem.Path, problem.OnValue, problem.Label = unwrapped(problem.Path), true, "not read"
	p.Report(problem)
	return &p.Problems[len(p.Problems)-1]
}
