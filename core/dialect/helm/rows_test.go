package helm_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/confblame/confblame/core"
	"github.com/confblame/confblame/core/api"
)

func TestTheChartsOwnValuesAreFolded(t *testing.T) {
	r := core.Resolve(stackOf("limits: {cpu: 2, memory: 1G}"))
	for _, c := range []struct {
		query api.RowsQuery
		want  string
	}{
		{api.RowsQuery{View: api.ViewYAML}, "limits limits.cpu limits.memory +5"},
		{api.RowsQuery{View: api.ViewBlame}, "limits.cpu limits.memory"},
		{api.RowsQuery{View: api.ViewBlame, Only: api.OnlyChanged}, "limits.cpu"},
		{api.RowsQuery{View: api.ViewBlame, Find: "secret"}, "secret"},
		{api.RowsQuery{View: api.ViewBlame, File: "c/charts/db/values.yaml"}, "db.port"},
	} {
		c.query.Count = 100
		var got []string
		for _, row := range r.Rows(c.query).Rows {
			if row.More > 0 {
				row.Dotted = fmt.Sprint("+", row.More)
			}
			got = append(got, row.Dotted)
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%+v: got %q, want %q", c.query, got, c.want)
		}
	}
}
