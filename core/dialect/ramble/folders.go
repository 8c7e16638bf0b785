package ramble

import (
	"path"
	"slices"
	"strings"

	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/stack"
)

// platformFolder is read on top of the scopes outside a workspace. Ramble takes the host's platform; we take Linux.
const platformFolder = "linux"

// addScope adds the folder that the layer names, then its platform folder.
func (p *planner) addScope(folder dialect.Layer) {
	if isFolder, err := p.Files.Stat(folder.Name); err == nil && !isFolder {
		folder.Missing = true
		p.Add(folder)
		if !p.Stack.Sources[folder.Source].Off {
			p.Report(dialect.FileProblem(folder.Name, check.Error, check.MissingSource, code(folder.Name)+" is not a folder",
				"A scope is a folder of `SECTION.yaml` files. Give a single file with `--config`."))
		}
		return
	}
	p.addFolder(folder)
	if platform := in(folder, platformFolder); p.IsFolder(platform.Name) {
		p.addFolder(platform)
	}
	workspaceFile := in(in(folder, configsFolder), workspaceFileName)
	if _, err := p.Files.Stat(workspaceFile.Name); err == nil {
		p.skipWorkspaceFile(workspaceFile)
	}
}

// addWorkspaceScope is addScope for a folder of a workspace, whose platform folder Ramble does not read.
func (p *planner) addWorkspaceScope(folder dialect.Layer) {
	p.addFolder(folder)
	platform := in(folder, platformFolder)
	entries, _ := p.Files.List(platform.Name) // most folders have none
	for _, entry := range entries {
		if sectionOfFile(entry.Name) != "" {
			p.skip(in(platform, entry.Name), "Ramble reads a platform folder only in the scopes outside a workspace.", true)
		}
	}
}

// in returns the layer for a name in a folder.
func in(folder dialect.Layer, name string) dialect.Layer {
	folder.Name, folder.Member = dialect.Join(folder.Name, name), true
	return folder
}

func (p *planner) addFolder(folder dialect.Layer) {
	entries := p.List(folder)
	for _, entry := range entries {
		switch file := in(folder, entry.Name); {
		case sectionOfFile(entry.Name) != "":
			p.AddFile(file)
		case entry.Folder, entry.Name == "workspace_metadata.yaml":
		case entry.Name == workspaceFileName:
			p.skipWorkspaceFile(file)
		default:
			p.addStray(folder, entry.Name, entries)
		}
	}
}

func (p *planner) skipWorkspaceFile(file dialect.Layer) {
	p.skip(file, "Ramble reads `ramble.yaml` only in the active workspace. Give the folder that holds `configs` with `--workspace`.", true)
}

// addStray lists a file that Ramble never opens, if it looks like config.
func (p *planner) addStray(folder dialect.Layer, name string, siblings []stack.Entry) {
	lower := strings.ToLower(name)
	stem, _, _ := strings.Cut(lower, ".")
	extension := path.Ext(lower)
	isYAML := extension == ".yaml" || extension == ".yml"
	isMisnamed := isSection(stem) && (extension == ".json" || extension == ".txt" && strings.Contains(lower, "ml."))
	file := in(folder, name)
	switch {
	case slices.Contains(newerSections, strings.TrimSuffix(name, sectionSuffix)):
		p.skip(file, "Only later versions of Ramble read this section.", false)
		return
	case stem == "" || !isYAML && !isMisnamed:
		if stem != "" && (strings.Contains(lower, ".yaml") || strings.Contains(lower, ".yml")) {
			p.skip(file, onlySectionFiles, false)
		}
		return
	}

	candidates := sectionNames
	if folder.Scope == workspaceFolderScope {
		candidates = append(slices.Clip(candidates), wrapperKey)
	}
	section, sure := check.Nearest(stem, candidates)
	problem := p.skip(file, onlySectionFiles, true)
	if section == "" {
		return
	}
	problem.Suggestion = section + sectionSuffix
	if !slices.Contains(siblings, stack.Entry{Name: problem.Suggestion}) {
		// A further dot, as in `config.old.yaml`, says that the file was set aside.
		fix := check.Fix{Title: "Rename to " + code(problem.Suggestion), RenameTo: in(folder, problem.Suggestion).Name,
			Safe: sure && stem != "repo" && (isMisnamed || lower == stem+extension)}
		problem.Fixes = func() []check.Fix { return []check.Fix{fix} }
	}
}

const onlySectionFiles = "In a scope's folder, Ramble opens only files named `SECTION.yaml`."

// skip lists a file as never read. The warning that it returns is valid until the next call.
func (p *planner) skip(file dialect.Layer, reason string, warn bool) *check.Problem {
	file.Skipped = reason
	p.Add(file)
	if !warn || p.Layers[len(p.Layers)-1].Off {
		return &check.Problem{}
	}
	p.unread = append(p.unread, dialect.FileProblem(file.Name, check.Warning, check.SkippedFile, "Ramble never reads "+code(path.Base(file.Name)), reason))
	return &p.unread[len(p.unread)-1]
}
