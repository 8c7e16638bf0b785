package core

import (
	"encoding/json"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/report"
	"github.com/confblame/confblame/core/share/redact"
)

// WriteJSON writes the whole result: the merged tree, its blame and the problems.
func (r *Result) WriteJSON(w io.Writer) error {
	problems, err := json.Marshal(r.Listed())
	if err != nil {
		return err
	}
	return report.WriteBlameJSON(w, r.Dialect.Name, r.Merged, problems)
}

// Sources lists the names of the files that were merged, lowest first.
func (r *Result) Sources() []string {
	var names []string
	for _, layer := range r.Layers {
		if layer.Loaded != nil && layer.Document <= 1 {
			names = append(names, layer.Name)
		}
	}
	return names
}

// Formats lists the ways in which the result can be written.
func (r *Result) Formats() []api.Format { return slices.Concat(api.Formats, r.Dialect.Formats) }

// Export returns the result as a file.
func (r *Result) Export(query api.ExportQuery) (*api.Export, error) {
	var text strings.Builder
	export, err := r.Write(&text, query)
	if err != nil {
		return nil, err
	}
	export.Text = text.String()
	return &export, nil
}

// Write streams an export, and returns its name and type without its text.
// The name says so if it holds placeholders, since not every format has comments.
func (r *Result) Write(w io.Writer, query api.ExportQuery) (api.Export, error) {
	export, err := r.write(w, query)
	if r.Placeholders() != nil && query.Format != api.FormatStack {
		export.Name = maskedName(export.Name)
	}
	return export, err
}

func maskedName(name string) string {
	return strings.TrimSuffix(name, path.Ext(name)) + ".masked" + path.Ext(name)
}

func (r *Result) write(w io.Writer, query api.ExportQuery) (api.Export, error) {
	if r.Broken != nil && query.Format != api.FormatStack {
		return api.Export{}, fmt.Errorf("%s does not parse, so the result is incomplete", r.Broken.File)
	}
	if reason := r.NoResult(); reason != "" && query.Format != api.FormatStack {
		return api.Export{}, fmt.Errorf("%s, so there is no result", reason)
	}
	name, syntax := r.Dialect.OutputName, r.Dialect.Syntax
	stem := strings.TrimSuffix(name, path.Ext(name))
	switch query.Format {
	case api.FormatYAML, api.FormatAnnotated:
		title := fmt.Sprintf("Effective config, merged by confblame %s as %s.", Version, r.Dialect.Name)
		if r.Placeholders() != nil {
			title += " It holds placeholders (" + redact.Mark + ") for masked secrets."
		}
		if err := report.WriteHeader(w, title, r.Sources()); err != nil {
			return api.Export{}, err
		}
		if query.Format == api.FormatAnnotated {
			return api.Export{Name: stem + ".blame.yaml", MIME: "application/yaml"}, report.WriteAnnotated(w, syntax, r.Merged)
		}
		return api.Export{Name: name, MIME: "application/yaml"}, report.WriteDocument(w, report.YAML{Syntax: syntax}, r.Merged)
	case api.FormatJSON:
		return api.Export{Name: stem + ".json", MIME: "application/json"}, report.WriteDocument(w, report.JSON{}, r.Merged)
	case api.FormatCSV:
		return api.Export{Name: "blame.csv", MIME: "text/csv"}, report.WriteCSV(w, syntax, r.Merged)
	case api.FormatMarkdown:
		safe := r.engine.Resolve(r.outgoing(query, true))
		if r.section != "" {
			safe = safe.narrowed(r.section)
		}
		return api.Export{Name: "blame.md", MIME: "text/markdown"}, r.engine.sender().WriteBlame(w, safe.View)
	case api.FormatStack:
		s := r.outgoing(query, query.Mask)
		if name = "confblame-stack.json"; len(s.Masked) > 0 {
			name = maskedName(name)
		}
		_, err := w.Write(s.Marshal(true))
		return api.Export{Name: name, MIME: "application/json"}, err
	}
	return r.writeOwnFormat(w, query.Format)
}

func (r *Result) writeOwnFormat(w io.Writer, format string) (api.Export, error) {
	var names []string
	for _, known := range r.Formats() {
		names = append(names, known.Name)
	}
	if !slices.Contains(names, format) || r.Dialect.Export == nil {
		return api.Export{}, fmt.Errorf("the %s dialect has no format %q; use one of %s", r.Dialect.Name, format, strings.Join(names, ", "))
	}
	export, err := r.Dialect.Export(format, &r.Result)
	if err == nil {
		_, err = io.WriteString(w, export.Text)
	}
	return api.Export{Name: export.Name, MIME: export.MIME}, err
}
