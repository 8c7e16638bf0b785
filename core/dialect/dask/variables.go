package dask

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/stack"
	"github.com/confblame/confblame/core/tree"
)

// foreignName matches the variables that other programs set for their own use: Dask Gateway, the
// Helm chart's notes, module files, and Kubernetes for each service whose name starts with `dask`.
var foreignName = regexp.MustCompile(`^DASK_(` +
	`GATEWAY_(API_URL|API_TOKEN|CLUSTER_NAME|WORKER_NAME|SCHEDULER_ADDRESS|PROXY_TOKEN|ENCRYPT_KEYS|INSTANCE|SERVER__NO_PROXY)|` +
	`SCHEDULER_(PORT|UI_IP|UI_PORT)|VERSION|ROOT|HOME|DIR|` +
	`([A-Z0-9]+_)*(SERVICE_HOST|SERVICE_PORT(_[A-Z0-9]+)*|PORT|PORT_\d+_(TCP|UDP|SCTP)(_ADDR|_PORT|_PROTO)?))$`)

// notConfig reports whether a variable has Dask's prefix by chance. Dask stores it, and nothing reads it there.
func notConfig(v variable) bool {
	return foreignName.MatchString(v.name) && pathsWithoutSeparators()[withoutSeparators(dottedKey(v.name))] == nil
}

// checkNamedLayers reports each variable that makes Dask read a file or folder which the stack lacks.
func (c *stackChecker) checkNamedLayers() {
	for _, key := range []string{"root_config", "config"} {
		n := c.Merged.Get(key)
		if !n.Is(tree.String) || n.Text == "" || n.Text == "/dev/null" || c.layers[n.File].env == nil {
			continue
		}
		if slices.ContainsFunc(c.Layers, func(layer dialect.Layer) bool { return c.mayBeAt(layer, n.Text) }) {
			continue
		}
		problem := check.At(n, check.Warning, layerNotGiven, "`"+variableName(tree.Keys(key))+"` names config that the stack lacks",
			"Dask also reads `"+n.Text+"`, so the job may get other values than those shown. Add that file or folder to the stack.")
		problem.Label, problem.OnValue, problem.LacksLayer = "not in the stack", true, true
		c.problems = append(c.problems, problem)
	}
}

// mayBeAt reports whether a layer is the named file or lies in the named folder. The job has another
// working folder than the stack, and a dropped file has no folder at all, so the ends of the paths decide.
func (c *stackChecker) mayBeAt(layer dialect.Layer, named string) bool {
	if layer.Origin != api.FromFile || layer.Format == envFormat || layer.Off {
		return false
	}
	tail := func(name string) string {
		name = stack.Clean(name)
		if computed := strings.LastIndexAny(name, "$`~"); computed >= 0 {
			_, name, _ = strings.Cut(name[computed:], "/")
		}
		return "/" + strings.TrimLeft(strings.ReplaceAll(name, "../", ""), "/")
	}
	return slices.ContainsFunc([]string{layer.Name, path.Dir(layer.Name)}, func(given string) bool {
		a, b := tail(named), tail(given)
		return b != "/" && (a == "/" || strings.HasSuffix(a, b) || strings.HasSuffix(b, a))
	})
}
