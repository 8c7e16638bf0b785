// Package ramble is the dialect of Ramble 0.6.0-dev: its ten scopes, its merge,
// its sections, and the experiments that a workspace defines.
package ramble

import (
	"math/big"
	"strconv"
	"strings"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/merge"
	"github.com/confblame/confblame/core/stack"
	"github.com/confblame/confblame/core/tree"
)

const (
	firstVersion   = "0.6"
	workspaceKind  = "workspace"
	experimentFlag = "experiment"
)

// Dialect is Ramble's rules.
var Dialect = &dialect.Dialect{
	Dialect: api.Dialect{
		Name:     "ramble",
		Title:    "Ramble",
		Versions: []string{firstVersion},
		Version:  firstVersion,
		Rules:    "Ramble 0.6.0-dev",
		Checks:   "the keys and values of every section",
		SourceKinds: []api.SourceKind{
			{Flag: api.Flag{Name: stack.Scope, Help: "`NAME=DIR`, where NAME is defaults, system, site or user"}, Folder: true, Labelled: true},
			{Flag: api.Flag{Name: stack.ConfigScope, Short: "C", Help: "add `DIR` as a custom scope (repeatable, lowest first)"}, Folder: true, Ordered: true},
			{Flag: api.Flag{Name: workspaceKind, Help: "read the workspace in `DIR`"}, Folder: true},
			{Flag: api.Flag{Name: stack.Set, Short: "c", Help: "add `section:key:value` to the command-line scope (repeatable)"}, Title: "Command line"},
		},
		Options: []api.Option{{
			Flag: api.Flag{Name: "var", Help: "`NAME=VALUE` for ~, $ramble or another name in include paths (repeatable)"}, Type: api.Names,
			Title: "Names in include paths", About: "One `name=folder` a line: what `~` or a `$name` stands for.",
		}},
		Context: &api.Context{
			Flag: api.Flag{Name: experimentFlag, Help: "show the sections as `APP.WORKLOAD.EXPERIMENT` sees them"},
			Noun: "experiment", None: "what all experiments start from", Scope: experimentScope,
		},
		Usage:      []string{"confblame explain variables:n_nodes --workspace . --experiment hpl.standard.scale"},
		Defaults:   "Ramble's defaults",
		DefaultsOn: true,
		Scopes:     scopes,
		Locations:  []string{"WORKSPACE/configs/", "~/.ramble/", "$ramble/etc/ramble/", "/etc/ramble/"},
		OutputName: "ramble-config.effective.yaml",
	},
	FirstVersion: firstVersion,
	Syntax:       Syntax,
	Codes: []*check.Code{
		missingInclude, unresolvedInclude, badSetting, missingKey, newerKey, droppedMerge, idleOverride,
		sharedAlias, wipedSection, unknownExperiment, reservedVariable, circularVariable, undefinedVariable, nameClash,
	},
	Recognize:  recognize,
	Layers:     planLayers,
	Rules:      func(*stack.Stack) *merge.Rules { return rules },
	Finish:     finish,
	Check:      checkResult,
	Reads:      reads,
	Contexts:   experimentNames,
	Variations: elsewhere,
	Explain:    explain,
	Derive:     derive,
	KeyOf:      keyOf,
	Keys:       keysOf,
	Adopt:      adopt,

	SecretSections: []string{"licenses"},
}

var (
	missingInclude    = &check.Code{Name: "missing-include", Meaning: "A path under `include` does not exist, so Ramble refuses the workspace."}
	unresolvedInclude = &check.Code{Name: "unresolved-include", Meaning: "A path under `include` depends on the machine, so the result lacks what it holds."}
	badSetting        = &check.Code{Name: "bad-setting", Meaning: "Ramble refuses a `-c` (`--set`) argument."}
	missingKey        = &check.Code{Name: "missing-key", Meaning: "A key that Ramble needs is absent."}
	newerKey          = &check.Code{Name: "newer-key", Meaning: "Later versions of Ramble accept the key there, but 0.6.0-dev refuses it."}
	droppedMerge      = &check.Code{Name: "dropped-merge", Meaning: "Ramble accepts `<<` but drops the keys that it should bring in."}
	idleOverride      = &check.Code{Name: "idle-override", Meaning: "A `::` stands where it drops nothing of what it seems to."}
	sharedAlias       = &check.Code{Name: "shared-alias", Meaning: "A higher scope merges into one use of an anchor, and in Ramble so changes the others."}
	wipedSection      = &check.Code{Name: "wiped-section", Meaning: "A section with nothing under it erases what the lower scopes set."}
	unknownExperiment = &check.Code{Name: "unknown-experiment", Meaning: "The stack defines no experiment of the chosen name."}
	reservedVariable  = &check.Code{Name: "reserved-variable", Meaning: "A variable has a name that only Ramble may define."}
	circularVariable  = &check.Code{Name: "circular-variable", Meaning: "A variable refers to itself, directly or through others."}
	undefinedVariable = &check.Code{Name: "undefined-variable", Meaning: "A matrix or a zip names a variable that the experiment does not have."}
	nameClash         = &check.Code{Name: "name-clash", Meaning: "Two success criteria, or a variable and a formatted executable, share a name."}
)

// rules mirror ramble.config.merge_yaml.
var rules = &merge.Rules{ItemKey: itemKey, HigherKeysFirst: true}

// itemKey is the same for two list items that Python finds equal. Ramble's
// mappings are ordered dicts, so the order of their keys counts.
func itemKey(item *tree.Node) string {
	if item.IsScalar() {
		return scalarKey(item.Kind, item.Text)
	}
	var key strings.Builder
	writeItemKey(&key, item)
	return key.String()
}

func writeItemKey(key *strings.Builder, n *tree.Node) {
	if n.IsScalar() {
		key.WriteString(strconv.Quote(scalarKey(n.Kind, n.Text)))
		return
	}
	key.WriteString("(" + n.Kind.String())
	for _, child := range n.Children {
		key.WriteString(strconv.Quote(scalarKey(child.KeyKind, child.Key)))
		writeItemKey(key, child)
	}
	key.WriteString(")")
}

func scalarKey(kind tree.Kind, text string) string {
	switch {
	case kind == tree.Bool && text == "true":
		kind, text = tree.Int, "1"
	case kind == tree.Bool:
		kind, text = tree.Int, "0"
	case kind == tree.Float:
		if number, err := strconv.ParseFloat(text, 64); err == nil {
			if whole, accuracy := big.NewFloat(number).Int(nil); accuracy == big.Exact {
				kind, text = tree.Int, whole.String()
			}
		}
	}
	return kind.String() + " " + text
}

// keyOf reads Ramble's own way to name a key: `variables:n_nodes`.
func keyOf(text string) tree.Path {
	keys := strings.FieldsFunc(text, func(r rune) bool { return r == ':' })
	if len(keys) > 1 && keys[0] == wrapperKey {
		keys = keys[1:]
	}
	if !strings.Contains(text, ":") || len(keys) == 0 || strings.Contains(keys[0], ".") {
		return nil
	}
	return tree.Keys(keys...)
}

func reads(name string) bool { return sectionOfFile(name) != "" || name == workspaceFileName }
