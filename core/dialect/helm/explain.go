package helm

import (
	"slices"
	"strings"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/dialect/helm/coalesce"
	"github.com/confblame/confblame/core/dialect/helm/values"
	"github.com/confblame/confblame/core/report"
	"github.com/confblame/confblame/core/tree"
)

func explain(r *dialect.Result, path tree.Path, n *tree.Node) dialect.Explanation {
	e := dialect.Explanation{Rule: rule(r, path, n)}
	if flag := asSetting(path, n); flag != "" {
		e.Copies = []api.Copy{{Title: "Helm flag", Text: flag}}
	}
	modelOf(r).templates.Keys(r).Explain(path, &e)
	return e
}

// rule says how a value came to its place, where the order of the layers does not.
func rule(r *dialect.Result, path tree.Path, n *tree.Node) string {
	layer := r.LayerOf(n)
	if layer == nil {
		return ""
	}
	written := slices.Concat(layer.Under, n.WrittenPath())
	switch isGlobal := slices.Contains(path, tree.Step{Key: coalesce.Global}); {
	case layer.Values() == nil && n.IsLeaf():
		return "Helm gives every subchart this mapping, even if nothing is in it."
	case layer.Values() == nil:
	case isGlobal && len(written) < len(path):
		return "It is `" + written.Dotted() + "`, which Helm hands down to the subcharts. There it beats their own."
	case isGlobal && len(written) > len(path):
		return "It is `" + written.Dotted() + "`. From the third level of `global` on, Helm lets a subchart's keys show in its parent too."
	case layer.ReadOnly && !slices.Equal(written, path):
		return "`import-values` copies it from `" + written.Dotted() + "`. It takes only the chart's defaults, never your values."
	case n.Kind == tree.Null && !layer.ReadOnly && !path[len(path)-1].InList:
		return "A null deletes only a default of the chart. There is none here, so the templates see the key with a null."
	case layer.ReadOnly && len(n.History) == 0:
		return "None of your layers sets it, so the chart's default applies."
	}
	return ""
}

var settingEscapes = strings.NewReplacer(`\`, `\\`, ".", `\.`, ",", `\,`, "=", `\=`, "[", `\[`)

// asSetting returns the flag that sets a scalar, or "". An index would drop the rest of a chart's list.
func asSetting(path tree.Path, n *tree.Node) string {
	var keys []string
	for _, step := range path {
		if keys = append(keys, settingEscapes.Replace(step.Key)); step.InList || step.Key == "" {
			return ""
		}
	}
	flag, text := "--set ", n.Text
	switch n.Kind {
	case tree.Map, tree.List:
		return ""
	case tree.String:
		flag, text = "--set-string ", values.EscapeValue(text)
	case tree.Float:
		flag = "--set-json "
	default:
	}
	return flag + report.ShellWord(strings.Join(keys, ".")+"="+text)
}
