package dialect

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/stack"
	"github.com/confblame/confblame/core/tree"
)

// Plan collects a stack's layers, lowest first, and what is wrong with its sources.
type Plan struct {
	Stack *stack.Stack
	Files stack.FS
	// Defaults says whether the tool's own values go underneath.
	Defaults bool
	// Templates are the bundled configs that a config source can name.
	Templates []api.Template
	// FolderFlags are those of any dialect that take a folder with its configs deeper down.
	FolderFlags []string
	// Load returns a layer's tree now, for a plan that depends on what a file says.
	// The result is cached, and has no Root if the file does not parse.
	Load func(Layer) *Loaded

	Layers []Layer
	// Problems are matched to their layer by the name of their File.
	// Warnings are dropped where validation is off.
	Problems []check.Problem
	// Model is what the dialect found out beside the layers. It becomes Result.Model.
	Model any

	filesRead, bytesRead int
}

// Add appends a layer whose text is known, and switches it off if the stack says so.
func (p *Plan) Add(layer Layer) {
	if layer.Origin == "" {
		layer.Origin = api.FromFile
	}
	if layer.Origin == api.FromFile || layer.Origin == api.FromTemplate || layer.Origin == api.FromChecks {
		layer.Path = stack.Clean(layer.Name)
	}
	layer.Off = p.IsOff(layer)
	p.Layers = append(p.Layers, layer)
}

// IsOff reports whether a layer, its source or its file is switched off.
func (p *Plan) IsOff(layer Layer) bool {
	switch {
	case layer.Off, layer.Origin == api.FromDefaults:
		return layer.Off
	case layer.Origin == api.FromSettings: // each of its sources is one line, with a switch of its own
		return slices.Contains(p.Stack.Off, layer.Name)
	}
	return p.Stack.Sources[layer.Source].Off || slices.Contains(p.Stack.Off, stack.Clean(layer.Name))
}

// AddSettings appends the one layer that holds every setting, each on a line that
// stack.ParseSettings reads. It adds nothing if the stack has none.
func (p *Plan) AddSettings(layer Layer) {
	if layer.Source = slices.IndexFunc(p.Stack.Sources, stack.Source.IsSetting); layer.Source < 0 {
		return
	}
	layer.Origin, layer.Text = api.FromSettings, p.Stack.SettingsText()
	layer.Off = !slices.ContainsFunc(p.Stack.Sources, func(source stack.Source) bool { return source.IsSetting() && !source.Off })
	p.Add(layer)
}

// AddFile reads the file that the layer names and appends it. It returns the layer
// as added, which is Missing, with a problem, if the file cannot be read.
func (p *Plan) AddFile(layer Layer) Layer {
	var err error
	if layer.Text, err = p.read(layer.Name); err != nil {
		layer.Missing = true
	}
	p.Add(layer)
	layer = p.Layers[len(p.Layers)-1]
	if err != nil && !layer.Off {
		p.reportUnreadable(layer.Name, err)
	}
	return layer
}

var (
	errTooManyFiles = fmt.Errorf("the stack is past the limit of %d files and documents", stack.MaxFiles)
	errTooManyBytes = fmt.Errorf("the stack is past the limit of %d MiB", stack.MaxStackBytes>>20)
)

// read refuses to go on once the stack is past a limit, so that the refusal is quick.
func (p *Plan) read(name string) (string, error) {
	if p.filesRead++; p.filesRead > stack.MaxFiles {
		return "", errTooManyFiles
	}
	if p.bytesRead > stack.MaxStackBytes {
		return "", errTooManyBytes
	}
	text, err := p.Files.Read(name)
	if p.bytesRead += len(text); p.bytesRead > stack.MaxStackBytes {
		return "", errTooManyBytes
	}
	return text, err
}

// CountDocuments counts a file as the documents that it holds, and reports whether the stack has room for them.
func (p *Plan) CountDocuments(file Layer, documents int) bool {
	if p.filesRead += documents - 1; p.filesRead > stack.MaxFiles {
		p.reportUnreadable(file.Name, errTooManyFiles)
	}
	return !p.PastLimit()
}

// PastLimit reports whether the stack has too many files or bytes to be merged.
func (p *Plan) PastLimit() bool {
	return p.filesRead > stack.MaxFiles || p.bytesRead > stack.MaxStackBytes
}

func (p *Plan) reportUnreadable(name string, err error) {
	var pathError *fs.PathError
	switch {
	case errors.Is(err, errTooManyFiles), errors.Is(err, errTooManyBytes):
		if !slices.ContainsFunc(p.Problems, func(problem check.Problem) bool { return problem.Code == check.Limit }) {
			p.Report(FileProblem(name, check.Error, check.Limit, "The stack is too large", "With this file "+err.Error()+"."))
		}
	case errors.Is(err, fs.ErrNotExist):
		p.Report(FileProblem(name, check.Error, check.MissingSource, "`"+name+"` does not exist", "Check the path, or remove it from the stack."))
	case errors.As(err, &pathError):
		p.reportUnreadable(name, pathError.Err)
	default:
		p.Report(FileProblem(name, check.Error, check.MissingSource, "`"+name+"` cannot be read", "The reason: "+err.Error()+"."))
	}
}

// Report adds a problem.
func (p *Plan) Report(problem check.Problem) { p.Problems = append(p.Problems, problem) }

// FileProblem starts a problem about a whole file.
func FileProblem(name string, severity check.Severity, code *check.Code, title, detail string) check.Problem {
	return check.Problem{Severity: severity, Code: code, Title: title, Detail: detail, File: &tree.File{Name: name}}
}

// IsFolder reports whether the path is a folder.
func (p *Plan) IsFolder(name string) bool {
	folder, err := p.Files.Stat(name)
	return err == nil && folder
}

// List returns the entries of the folder that a layer names. If that cannot be
// read, it adds the layer as Missing, with a problem.
func (p *Plan) List(folder Layer) []stack.Entry {
	entries, err := p.Files.List(folder.Name)
	if err != nil && !p.addIfAbsent(folder) {
		folder.Missing = true
		p.Add(folder)
		if !p.IsOff(folder) {
			p.reportUnreadable(folder.Name, err)
		}
	}
	return entries
}

// Join returns the name of a file in a folder, keeping the folder as it was given.
func Join(folder, name string) string {
	if folder == "." || folder == "./" {
		return name
	}
	return strings.TrimRight(folder, "/") + "/" + name
}

// TemplateSuffix is optional on a template's name.
const TemplateSuffix = ".yaml"

// FindTemplate returns the template that a config source names, with or without its suffix.
func FindTemplate(templates []api.Template, name string) (api.Template, bool) {
	name = strings.TrimSuffix(name, TemplateSuffix)
	if i := slices.IndexFunc(templates, func(t api.Template) bool { return t.Name == name }); i >= 0 {
		return templates[i], true
	}
	return api.Template{}, false
}

// AddFileOrTemplate appends what a config source names where that is no folder:
// a file, else a template.
func (p *Plan) AddFileOrTemplate(layer Layer) {
	template, isTemplate := FindTemplate(p.Templates, layer.Name)
	if _, err := p.Files.Stat(layer.Name); !errors.Is(err, fs.ErrNotExist) {
		layer.Shadows = isTemplate
		p.AddFile(layer)
		return
	}
	if isTemplate {
		layer.Origin, layer.Text = api.FromTemplate, template.Text
		p.Add(layer)
		return
	}
	if strings.Contains(layer.Name, "/") || path.Ext(layer.Name) != "" || p.IsOff(layer) {
		p.AddFile(layer)
		return
	}
	layer.Missing = true
	p.Add(layer)
	names := make([]string, len(p.Templates))
	for i, template := range p.Templates {
		names[i] = template.Name
	}
	problem := FileProblem(layer.Name, check.Error, check.MissingSource, "`"+layer.Name+"` is neither a file nor a template",
		"Check the path, or use one of the templates: "+strings.Join(names, ", ")+".")
	problem.Suggestion, _ = check.Nearest(layer.Name, names)
	p.Report(problem)
}
