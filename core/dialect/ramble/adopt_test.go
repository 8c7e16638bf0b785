package ramble_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/confblame/confblame/core"
	"github.com/confblame/confblame/core/api"
)

func TestAdopt(t *testing.T) {
	const workspace, zips = "ramble: {}", "zips: {}"
	for _, c := range []struct {
		// had is the stack before, and dropped are files that no source reads yet.
		had, dropped      []string
		path, scope, want string
	}{
		{nil, []string{"w/configs/ramble.yaml=" + workspace, "w/experiments/a/zips.yaml=" + zips}, "w", "", "workspace:w"},
		{nil, []string{"configs/ramble.yaml=" + workspace}, "configs", "", "workspace:."},
		{nil, []string{"ramble.yaml=" + workspace}, "ramble.yaml", "", "workspace:workspace ramble.yaml>workspace/configs/ramble.yaml"},
		{nil, []string{"x/ramble.yaml=" + workspace}, "x", "", "workspace:x x/ramble.yaml>x/configs/ramble.yaml"},
		{nil, []string{"zips.yaml=" + zips}, "zips.yaml", "", "config:zips.yaml"},
		{nil, []string{".ramble/zips.yaml=" + zips}, ".ramble", "", "scope:user=.ramble"},
		{nil, []string{".ramble/zips.yaml=" + zips}, ".ramble/zips.yaml", "", "scope:user=.ramble"},
		{nil, []string{"etc/ramble/defaults/zips.yaml=" + zips, "etc/ramble/zips.yaml=" + zips}, "etc", "", "scope:site=etc/ramble scope:defaults=etc/ramble/defaults"},
		{
			nil, []string{
				"all/.ramble/zips.yaml=" + zips, "all/etc/ramble/zips.yaml=" + zips, "all/included/zips.yaml=" + zips, "all/project/linux/zips.yaml=" + zips,
				"all/w/configs/ramble.yaml=ramble: {include: [../included]}", "all/x/configs/ramble.yaml=" + workspace,
			},
			"all", "", "scope:user=all/.ramble scope:system=all/etc/ramble config-scope:all/project workspace:all/w off:workspace:all/x",
		},
		{[]string{wsFile + "ramble: {include: [~/site.yaml]}"}, []string{"site.yaml=" + zips}, "site.yaml", "", "workspace:ws site.yaml>~/site.yaml"},
		{[]string{wsFile + "ramble: {include: [../a/b]}"}, []string{"b/zips.yaml=" + zips}, "b", "", "workspace:ws b/zips.yaml>a/b/zips.yaml"},
		{[]string{"mine.yaml=" + zips}, nil, "mine.yaml", "user", "scope:user=user mine.yaml>user/zips.yaml"},
		{[]string{"user/zips.yaml=" + zips}, nil, "user/zips.yaml", "site", "scope:site=site user/zips.yaml>site/zips.yaml"},
		{[]string{"user/zips.yaml=" + zips}, nil, "user/zips.yaml", "custom", "config:zips.yaml user/zips.yaml>zips.yaml"},
		{[]string{"user/zips.yaml=" + zips, "b.yaml=" + zips}, nil, "b.yaml", "user", "scope:user=user scope:user=user-2 b.yaml>user-2/zips.yaml"},
		{[]string{wsFile + workspace, "b.yaml=" + zips}, nil, "b.yaml", "workspace-folder", "workspace:ws b.yaml>ws/configs/zips.yaml"},
		{[]string{"user/zips.yaml=" + zips}, nil, "user", "site", "scope:site=user"},
	} {
		s := stackOf(c.had...)
		for _, file := range c.dropped {
			name, text, _ := strings.Cut(file, "=")
			s.SetText(name, text)
		}
		added := core.Add(s, api.AddQuery{Paths: []string{c.path}, Scope: c.scope})
		var got []string
		for _, source := range added.Sources {
			got = append(got, fmt.Sprint(map[bool]string{true: "off:"}[source.Off], source.Kind, ":", source.Value))
		}
		for from, to := range added.Moved {
			got = append(got, from+">"+to)
			s.Files[to] = s.Files[from]
			delete(s.Files, from)
		}
		s.Sources = added.Sources
		if strings.Join(got, " ") != c.want || problemsOf(s) != nil {
			t.Errorf("want %s\n got %s, with %q", c.want, got, problemsOf(s))
		}
	}
}
