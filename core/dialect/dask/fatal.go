package dask

import (
	"strconv"

	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/tree"
)

// fatal starts a problem about an entry that stops Dask at import.
func fatal(n *tree.Node, title, detail string) check.Problem {
	problem := check.At(n, check.Error, stopsAtImport, title, detail)
	problem.Label, problem.Refused = "stops Dask", true
	return problem
}

// nonStringKeys appends a problem for each key that Dask's respelling fails on. It never looks inside a list.
func nonStringKeys(mapping *tree.Node, e editor, problems []check.Problem) []check.Problem {
	for _, entry := range mapping.Children {
		if entry.KeyKind != tree.String {
			problems = append(problems, nonStringKey(entry, e))
		}
		if entry.Kind == tree.Map {
			problems = nonStringKeys(entry, e, problems)
		}
	}
	return problems
}

func nonStringKey(entry *tree.Node, e editor) check.Problem {
	problem := fatal(entry, "This key is read as "+describe(entry.KeyKind, entry.Key),
		"Dask takes only strings as keys, so `import dask` fails with a TypeError. Put the key in quotes.")
	problem.Fixes = func() []check.Fix {
		return check.Offer(check.Fix{Title: "Quote the key", Safe: true, Edits: e.quoteKey(entry)})
	}
	return problem
}

func scalarAboveOldKey(parent *tree.Node, r rename, e editor) check.Problem {
	problem := fatal(parent, "`"+parent.Key+"` must be a mapping, not "+describe(parent.Kind, parent.Text),
		"Dask looks in it for the old key `"+r.old+"`, so `import dask` fails with an AttributeError.")
	switch dotted := parent.WrittenPath().Dotted(); {
	case parent.Kind == tree.Null:
		problem.Title = "`" + parent.Key + "` has nothing below it"
		problem.Fixes = offerRemoval(e, parent, true)
	case dotted == "dataframe.shuffle":
		problem.Suggestion = currentName("shuffle")
		problem.Fixes = func() []check.Fix {
			return check.Offer(check.Fix{Title: "Move to `" + problem.Suggestion + "`", Safe: true, Edits: e.move(parent, pathOf(problem.Suggestion))})
		}
	}
	return problem
}

func renameBlocked(obstacle *tree.Node, r rename, e editor) check.Problem {
	problem := fatal(obstacle, "`"+obstacle.Key+"` must be a mapping, not "+describe(obstacle.Kind, obstacle.Text),
		"Dask moves this layer's old key `"+r.old+"` to `"+currentName(r.old)+"`, so `import dask` fails with a TypeError.")
	problem.Fixes = offerRemoval(e, obstacle, obstacle.Kind == tree.Null)
	return problem
}

func movedIntoItself(value *tree.Node, r rename) check.Problem {
	return fatal(value, "`"+r.old+"` holds an alias of its new parent",
		"Dask moves it to `"+currentName(r.old)+"`, inside itself, so `import dask` fails with a RecursionError.")
}

// describe names a value in a sentence: "the integer 5", "null", "a list".
func describe(kind tree.Kind, text string) string {
	switch kind {
	case tree.Null:
		return "null"
	case tree.Map, tree.List:
		return "a " + kind.String()
	case tree.String:
		text = strconv.Quote(shorten(text))
	}
	return "the " + kind.String() + " `" + text + "`"
}

// shorten keeps a message short, whatever the value.
func shorten(text string) string {
	const limit = 60
	count := 0
	for offset := range text {
		if count++; count > limit {
			return text[:offset] + "…"
		}
	}
	return text
}
