package env

import (
	"strings"

	"github.com/confblame/confblame/core/dialect/dask/python"
	"github.com/confblame/confblame/core/dialect/dask/release"
	"github.com/confblame/confblame/core/lazy"
	"github.com/confblame/confblame/core/tree"
)

const variablePrefix = "DASK_"

// dottedKey returns the key that a DASK_ variable sets.
func dottedKey(name string) string {
	return strings.ReplaceAll(strings.ToLower(name[len(variablePrefix):]), "__", ".")
}

// VariableName returns the variable for a path, which need not be able to reach it.
func VariableName(path tree.Path) string {
	names := make([]string, len(path))
	for i, step := range path {
		names[i] = strings.ToUpper(strings.ReplaceAll(step.Key, "-", "_"))
	}
	return variablePrefix + strings.Join(names, "__")
}

// KeyOf returns the key that a variable, perhaps within an assignment, sets; else nil.
func KeyOf(dask *release.Release, text string) tree.Path {
	name, _, _ := strings.Cut(strings.TrimPrefix(strings.TrimPrefix(text, "export "), "$"), "=")
	if !strings.HasPrefix(name, variablePrefix) {
		return nil
	}
	return release.PathOf(dask.CurrentName(dottedKey(name)))
}

// CanBeNamed reports whether a part of a variable's name gives the last key of a path. Such a name is
// lower-cased, and turns `-` into `_`, which is harmless only where Dask looks the key up in both spellings.
func CanBeNamed(dask *release.Release, path tree.Path) bool {
	key := path[len(path)-1].Key
	name := strings.ReplaceAll(key, "-", "_")
	if name == "" || python.NameLength(name) < len(name) || name != strings.ToLower(name) ||
		strings.Contains("_"+name+"_", "__") || key == "logging-file-config" {
		return false
	}
	return name == key || !strings.Contains(key, "_") && (len(path) == 1 || dask.IsKnown(path))
}

// foreignName matches the variables that other programs set for their own use: Dask Gateway, the
// Helm chart's notes, module files, and Kubernetes for each service whose name starts with `dask`.
var foreignName = lazy.Pattern(`^DASK_(` +
	`GATEWAY_(API_URL|API_TOKEN|CLUSTER_NAME|WORKER_NAME|SCHEDULER_ADDRESS|PROXY_TOKEN|ENCRYPT_KEYS|INSTANCE|SERVER__NO_PROXY)|` +
	`SCHEDULER_(PORT|UI_IP|UI_PORT)|VERSION|ROOT|HOME|DIR|` +
	`([A-Z0-9]+_)*(SERVICE_HOST|SERVICE_PORT(_[A-Z0-9]+)*|PORT|PORT_\d+_(TCP|UDP|SCTP)(_ADDR|_PORT|_PROTO)?))$`)

// notConfig reports whether a variable has Dask's prefix by chance. Dask stores it, and nothing reads it there.
func notConfig(dask *release.Release, v variable) bool {
	return foreignName().MatchString(v.name) && dask.KeyLike(dottedKey(v.name)) == nil
}

// isMiscased reports whether a variable would set a known key if its prefix were in capitals.
func isMiscased(dask *release.Release, v variable) bool {
	return !v.isDask() && len(v.name) > len(variablePrefix) && strings.EqualFold(v.name[:len(variablePrefix)], variablePrefix) &&
		dask.KeyLike(dottedKey(v.name)) != nil
}

// isParked reports whether a part of a variable's name has a spare underscore at one end, as if to switch it off.
func isParked(name string) bool { return strings.Contains(name, "___") || strings.HasSuffix(name, "_") }
