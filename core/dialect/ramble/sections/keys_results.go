package sections

import (
	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/shape"
	"github.com/confblame/confblame/core/tree"
)

// This file describes the sections that choose experiments and lay out their results.

func filterGroupsKey() *shape.Key {
	return key("filter_groups", shape.Mapping(never, key("<name>", shape.Mapping(onLoad,
		key("where", aNameList, "Conditions that an experiment must meet."),
		key("exclude_where", aNameList, "Conditions that leave an experiment out."),
	), "A group. It replaces a lower scope's group of this name whole.")), "Named filters by which commands select experiments.")
}

func tablesKey() *shape.Key {
	names := aNameList.Or(tree.String)
	where := key("where", aNameList, "Conditions that an experiment must meet.")
	origin := key("figure_of_merit_origin_type", aString, "The kind of object that defines the figure of merit.")
	column := shape.Mapping(onLoad,
		key("name", aString, "The heading. Required."),
		key("expression", aString, "A text with `{variables}` that gives each cell."),
		key("figure_of_merit", aString, "Instead of `expression`: the figure of merit that gives each cell."),
		key("figure_of_merit_context", aString, "The context of the figure of merit."),
		origin, where,
	).With(checkColumn)
	// The schema of these was not found, so only the code that reads them tells.
	autocolumn := shape.Mapping(never,
		key("name", aString, "The heading of each column. Required."),
		key("figure_of_merit", aString, "The figure of merit that gives each cell. Required."),
		key("context_name", aString, "The contexts that each get a column."),
		key("sort_by", names, "What orders the columns."),
		origin, where,
	).Noticed(inUse).With(requires(inUse, "name", "figure_of_merit"))
	return key("tables", shape.ListOf(shape.Mapping(onLoad,
		key("name", aString, "The table's name. Required."),
		key("group_method", aString, "How the rows of a group become one."),
		key("group_by", names, "The columns whose values form the groups."),
		key("sort_by", names, "The columns that order the rows."),
		where,
		key("transpose", aBoolean, "Swaps rows and columns."),
		key("columns", shape.ListOf(column), "The columns."),
		key("autocolumns", shape.ListOf(autocolumn), "Columns made for each context of a figure of merit."),
	).With(requires(onLoad, "name"))), "Tables of results.")
}

func checkColumn(c *shape.Checker, n *tree.Node) {
	Require(c, onLoad, n, "name")
	switch figure := n.Get("figure_of_merit"); {
	case figure == nil && !isMisspeltIn(n, "figure_of_merit"):
		Require(c, inUse, n, "expression")
	case figure != nil && n.Get("expression") != nil:
		c.Report(inUse, figure, check.BadValue, "A column takes `expression` or `figure_of_merit`, not both", "Write two columns.")
	}
}
