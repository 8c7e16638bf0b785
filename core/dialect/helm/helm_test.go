package helm_test

import (
	"archive/tar"
	"bytes"
	"cmp"
	"compress/gzip"
	"fmt"
	"strings"
	"testing"

	"github.com/confblame/confblame/core"
	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/stack"
	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/view/diff"
	"github.com/confblame/confblame/core/yaml/edit"
)

const (
	topChart = "apiVersion: v2\nname: top\nversion: 1.0.0\ndependencies:\n- {name: db, version: 1.0.0, condition: db.enabled, tags: [back]}\n"
	defaults = "limits:\n  cpu: 1\n  memory: 1G\nports: [{name: http, port: 80}]\nlabels: {}\nsecret: name\nglobal: {zone: eu}\ndb: {user: top}\n"
)

// stackOf puts a chart with the subchart db below some layers: a setting for each that starts with `--`, else a file.
func stackOf(layers ...string) *stack.Stack {
	s := &stack.Stack{Dialect: "helm", Sources: []stack.Source{{Kind: "chart", Value: "c"}}}
	s.SetText("c/Chart.yaml", topChart)
	s.SetText("c/values.yaml", defaults)
	s.SetText("c/charts/db/Chart.yaml", "apiVersion: v2\nname: db\nversion: 1.0.0\n")
	s.SetText("c/charts/db/values.yaml", "port: 5432\n")
	for i, layer := range layers {
		if flag, value, _ := strings.Cut(layer, " "); strings.HasPrefix(flag, "--") && flag != "---" {
			s.Sources = append(s.Sources, stack.Source{Kind: flag[2:], Value: value})
		} else {
			name := fmt.Sprint(i+1, ".yaml")
			s.Sources = append(s.Sources, stack.Source{Kind: "values", Value: name})
			s.SetText(name, layer)
		}
	}
	return s
}

// found lists the problems, but for unread keys, as "code file:line".
func found(r *core.Result) string {
	var all []string
	for _, p := range r.Problems {
		if p.Code.Name != "unread-key" {
			all = append(all, fmt.Sprintf("%s %s:%d", p.Code.Name, p.File.Name, p.At.Line))
		}
	}
	return strings.Join(all, "; ")
}

func TestChecks(t *testing.T) {
	// Each check's near misses follow it, and want nothing.
	for _, c := range []struct{ layers, want string }{
		{"tag: 1.10", "read-as 1.yaml:1"},
		{"appVersion: 2.0", "read-as 1.yaml:1"},
		{"commit: 12e3", "read-as 1.yaml:1"},
		{"build: 1234e56", "read-as 1.yaml:1"},
		{"account: 0123", "read-as 1.yaml:1"},
		{"id: 12345678901234567890", "read-as 1.yaml:1"},
		{"tag: '1.10'\nversion: 1.2\ncpu: 1.0\nrate: 1e-7\nsize: 1e3\nhour: 09\ndefaultMode: 0644\nitems: [{path: a, mode: 0644}]", ""},
		{"on: 1", "read-as 1.yaml:1"},
		{"1.10: a", "read-as 1.yaml:1"},
		{"'on': 1\n80: http\ntrue: 1", ""},
		{"a: &a {x: 1}\nb:\n  x: 2\n  <<: *a", "duplicate-key 1.yaml:3"},
		{"a: &a {x: 1}\nb:\n  <<: *a\n  x: 2\nc:\n  x: 1\n  <<: *a", ""},
		{"limits: none", "type-clash 1.yaml:1"},
		{"--set secret.name=a", "type-clash command_line:1"},
		{"labels: text\nsecret: [a]", ""},
		{"labels: {a: b}|labels: {a: null}", "kept-value 2.yaml:1"},
		{"labels: {a: null}", ""},
		{"limits: {cpu: 2}|limits: {cpu: null}", ""},
		{"limits: null|limits: {cpu: 2}", "kept-value 1.yaml:1"},
		{"limits: null|limits: {cpu: 2, memory: 2G}", ""},
		{"db: null", "kept-value 1.yaml:1"},
		{"db: false", "wrong-type 1.yaml:1"},
		{"limits: {}", "kept-value 1.yaml:1"},
		{"labels: {a: b}|labels: {}", "kept-value 2.yaml:1"},
		{"labels: {}\ndb: {}\nglobal: {}|labels: {a: b}", ""},
		{"--set ports=[]", "kept-value command_line:1"},
		{"--set-json ports=[]|--set-string a=[]|--set b={x}", ""},
		{"limits:\n  # cpu: 2", "lost-default 1.yaml:1"},
		{"labels: {a: b}|labels:", "lost-default 2.yaml:1"},
		{"limits: null\nsecret:\nlabels:", ""},
		{"--set ports[0].port=81|--set ports[1].port=82", "lost-default command_line:1"},
		{"--set ports[0].port=81,ports[0].name=web", ""},
		{"ports: [{port: 80}]|--set ports[0].port=81", ""},
		{"db: {enabled: 'false'}", "idle-switch 1.yaml:1"},
		{"tags: {back: 0}", "idle-switch 1.yaml:1"},
		{"db: {enabled: no}", ""},
		{"--set-string a=1|--set a=2", "outranked command_line:2"},
		{"--set a=2|--set-string a=1|--set-string b=x|--set b=x", ""},
		{"db: {global: {zone: us}}", "outranked 1.yaml:1"},
		{"db: {global: {zone: eu, rack: 1}}|global: {zone: eu}", ""},
		{"--- a: 1", "syntax 1.yaml:1"},
		{"a: 1\n\t\nb: 2", "syntax 1.yaml:2"},
		{`{"a": "\/"}`, "syntax 1.yaml:1"},
		{"a: 1\n...\nb: 2", "skipped-file 1.yaml:3"},
		{"a: 1\n...\n---\nb: 2", ""},
		{"--set a..b=1", "bad-set-flag command_line:1"},
		{"~: 1", "syntax 1.yaml:1"},
		{"--- # one\na: 1", ""},
		{"--set a[65537]=1", "bad-set-flag command_line:1"},
		{"--set a" + strings.Repeat(".a", 31) + "=1", "bad-set-flag command_line:1"},
		{"--set a" + strings.Repeat("[65536]", 90) + "=1", "bad-set-flag command_line:1"},
		{"--set a" + strings.Repeat(".a", 30) + "=1", ""},
		{"--set-file a=absent.txt", "missing-source absent.txt:0"},
		{"--values c", "missing-source c:0"},
		{"--chart other", "bad-stack other:0"},
	} {
		if got := found(core.Resolve(stackOf(strings.Split(c.layers, "|")...))); got != c.want {
			t.Errorf("%.80q gives %q, want %q", c.layers, got, c.want)
		}
	}
}

func TestChartsThatHelmRefuses(t *testing.T) {
	for _, c := range []struct{ name, text, want string }{
		{"c/Chart.yaml", "name: top\n", "bad-chart c/Chart.yaml:1"},
		{"c/Chart.yaml", topChart + "type: library\n", "bad-chart c/Chart.yaml:6"},
		{"c/Chart.yaml", topChart + "- name: db\n", "bad-chart c/Chart.yaml:6"},
		{"c/Chart.yaml", topChart + "- {name: db, alias: b, tags: back}\n", "bad-chart c/Chart.yaml:6"},
		{"c/Chart.yaml", topChart + "maintainers: [ann]\n", "bad-chart c/Chart.yaml:6"},
		{"c/Chart.yaml", strings.Replace(topChart, "v2", "v3", 1), "bad-chart c/Chart.yaml:1"},
		{"c/charts/db/Chart.yaml", "apiVersion: v3\nname: db\nversion: 1.0.0\n", ""},
		{"c/charts/README.md", "", "bad-chart c/charts/README.md:0"},
		{"c/charts/.gitkeep", "", ""},
		{"c/.helmignore", "*.md\n**/tmp\n", "bad-chart c/.helmignore:2"},
		{"c/.helmignore", "!keep\n", "bad-chart c:0"},
		{"c/values.schema.json", "type: object\n", "schema c/values.schema.json:1"},
		{"c/values.schema.json", `{"$ref": "other.json"}`, "schema c/values.schema.json:1"},
		{"c/values.schema.json", `{"$ref": "urn:any"}`, ""},
	} {
		s := stackOf()
		s.SetText(c.name, c.text)
		if got := found(core.Resolve(s)); got != c.want {
			t.Errorf("%s %q gives %q, want %q", c.name, c.text, got, c.want)
		}
	}
}

func TestAChartUsedTwice(t *testing.T) {
	s := stackOf()
	s.SetText("c/Chart.yaml", topChart+"- {name: db, version: 1.0.0, alias: spare}\n")
	s.SetText("c/charts/db/Chart.yaml", "name: db\nversion: 1.0.0\ndependencies:\n- {name: disk, version: 1.0.0, alias: data}\n")
	s.SetText("c/charts/db/charts/disk/Chart.yaml", "name: disk\nversion: 1.0.0\n")
	for version, want := range map[string]string{"3": "used-twice c/charts/db/Chart.yaml:4", "4": ""} {
		s.ToolVersion = version
		if got := found(core.Resolve(s)); got != want {
			t.Errorf("Helm %s gives %q, want %q", version, got, want)
		}
	}
}

func TestFixesRemoveTheirProblem(t *testing.T) {
	for text, want := range map[string]string{
		"tag: 1.10 # old\n":        "tag: \"1.10\" # old\n",
		"on: 1\n":                  "\"on\": 1\n",
		"limits: {}\n":             "limits: null\n",
		"secret: a\nlimits:\n":     "secret: a\n",
		"db: {enabled: 'false'}\n": "db: {enabled: false}\n",
	} {
		got := applyFirstFix(core.Resolve(stackOf(text)))
		if strings.ReplaceAll(got, "'", `"`) != want || found(core.Resolve(stackOf(got))) != "" {
			t.Errorf("%q becomes %q, want %q and no problem", text, got, want)
		}
	}
	if _, fixed := core.Resolve(stackOf("tag: 1.10\nlimits: {}\nmode: 0755\n")).Fix(func(api.Layer) bool { return true }); len(fixed) != 1 {
		t.Errorf("only the tag is safe to fix, but %v are", fixed)
	}
}

func applyFirstFix(r *core.Result) string {
	return edit.Apply(r.Problems[0].File.Text, r.Problems[0].Fixes()[0].Edits)
}

func TestADeletedValueStaysVisible(t *testing.T) {
	s := stackOf("limits:\n  cpu: 2\n", "secret: name\nlimits: null\n")
	r := core.Resolve(s)

	var history []string
	for _, d := range r.Why("limits.cpu").Definitions {
		history = append(history, fmt.Sprintf("%s:%d %s", d.File, d.Line, d.Label))
	}
	if got, want := strings.Join(history, ", "), "2.yaml:2 deletes `limits`, 1.yaml:2 deleted by null, c/values.yaml:2 deleted by null"; got != want {
		t.Errorf("the history is %q, want %q", got, want)
	}
	if why := r.Why("limits.gpu"); why != nil {
		t.Errorf("a key that nothing sets has the history %v", why)
	}
	for _, name := range []string{"c/values.yaml", "1.yaml"} {
		marks := r.Fates(r.Named(name).File, 2, 2)
		if len(marks) != 1 || marks[0].Fate != api.FateOverridden || marks[0].Label != "deleted by" || marks[0].Other.File != "2.yaml" || marks[0].Other.Line != 2 {
			t.Errorf("%s:2 has the marks %+v", name, marks)
		}
	}
	for _, card := range r.Summary().Layers {
		if card.Name == "1.yaml" && (card.InEffect != 0 || card.Overridden != 1) {
			t.Errorf("the card is %+v", card)
		}
	}
	changes := diff.Between(core.Resolve(r.Without("2.yaml")).View, r.View)
	if first := changes[0]; first.Group != api.GroupRemoved || first.Winner == nil || first.Winner.At.Line != 2 {
		t.Errorf("the first change is %+v", first)
	}
}

func TestADeletedValueHasARow(t *testing.T) {
	r := core.Resolve(stackOf("limits: {cpu: 2}", "secret: name\nlimits: {cpu: null}\ndb: {port: null}"))
	const cpu, port = "limits.cpu=2 2.yaml:2 deleted by null;", "db.port=5432 2.yaml:3 deleted by null;"
	for _, c := range []struct {
		query api.RowsQuery
		want  string
	}{
		{api.RowsQuery{View: api.ViewYAML}, cpu + port},
		{api.RowsQuery{View: api.ViewYAML, Find: "cpu"}, cpu},
		{api.RowsQuery{View: api.ViewBlame}, cpu + port},
		{api.RowsQuery{View: api.ViewBlame, Sort: api.SortKey}, port + cpu},
		{api.RowsQuery{View: api.ViewJSON}, ""},
		{api.RowsQuery{View: api.ViewJSON, Find: "cpu"}, ""},
	} {
		c.query.Count, c.query.Reveal = 100, "limits.cpu"
		rows, got := r.Rows(c.query), ""
		for _, row := range rows.Rows {
			if row.Fate == api.FateOverridden {
				got += fmt.Sprintf("%s=%s %s:%d %s;", row.Dotted, row.Value, row.Source.File, row.Source.Line, row.Tag)
			}
		}
		if got != c.want || rows.Total != len(rows.Rows) || (rows.Revealed >= 0 && rows.Rows[rows.Revealed].Key == "limits.cpu") != (got != "") {
			t.Errorf("%+v: got %q and row %d of %d, want %q", c.query, got, rows.Revealed, rows.Total, c.want)
		}
	}
	if r.Merged.Find(tree.Keys("limits", "cpu")) != nil {
		t.Error("the rows have changed the result")
	}
}

func TestMinimizingKeepsANullThatDeletes(t *testing.T) {
	// The null repeats the parent's own, which deletes nothing by itself.
	s := stackOf("secret: name\ndb:\n  port: null\n  user: a\n")
	s.SetText("c/values.yaml", "secret: name\ndb: {port: null}\n")
	s.SetText("c/charts/db/values.yaml", "port: 5432\nuser: a\n")
	small, err := core.Resolve(s).Minimize("1.yaml")
	if err != nil || strings.Contains(small.Text, "secret") || !strings.Contains(small.Text, "db:") {
		t.Fatalf("got %+v, %v", small, err)
	}
	s.SetText("1.yaml", small.Text)
	if port := core.Resolve(s).Merged.Find(tree.Keys("db", "port")); port != nil {
		t.Errorf("%q brings the port back", small.Text)
	}
}

func TestBaselines(t *testing.T) {
	s := stackOf("secret: mine", "--set-file motd=motd.txt", "--set limits.cpu=2")
	s.SetText("motd.txt", "hello")
	r := core.Resolve(s)
	for baseline, want := range map[*stack.Stack]int{r.Without(""): 3, r.WithoutHighest(): 1} {
		if changes := diff.Between(core.Resolve(baseline).View, r.View); len(changes) != want || changes[0].Path.Dotted() != "limits.cpu" {
			t.Errorf("against %v there are %d changes, want %d from limits.cpu on", baseline.Sources, len(changes), want)
		}
	}
}

func TestADisabledSubchartIsUnused(t *testing.T) {
	for _, card := range core.Resolve(stackOf("--set db.enabled=false")).Summary().Layers {
		if isSub := card.Name == "c/charts/db/values.yaml"; isSub != (card.Unused != "") || isSub && card.InEffect != 0 {
			t.Errorf("the card is %+v", card)
		}
	}
}

func TestALinkMasksEveryKindOfSetting(t *testing.T) {
	s := stackOf("--set-file auth.password=pw.txt,motd=motd.txt", "--set a=1,db.password=swordfish,b=2", `--set-json api={"token":"opensesame"}`, "--set-literal x.password=letme,in",
		"--set env[0].name=DB_PASSWORD,env[0].value=sesame1,env[1].value=sesame2,env[2].name=API_TOKEN", "--set env[1].name=API_KEY,env[3].name=MODE,env[3].value=fast", "--set-file env[2].value=t.txt")
	s.SetText("t.txt", "sesame3")
	s.SetText("pw.txt", "hunter2")
	s.SetText("motd.txt", "hello\nall\n")
	r := core.Resolve(s).Masked()
	text := string(r.Stack.Marshal(false))
	for _, secret := range []string{"hunter2", "swordfish", "sesame", "letme"} {
		if strings.Contains(text, secret) {
			t.Errorf("%s leaves in %s", secret, text)
		}
	}
	if motd, b := r.Merged.Get("motd"), r.Merged.Get("b"); motd == nil || motd.Text != "hello\nall\n" || b == nil || !strings.Contains(text, "=fast") || found(r) != "" {
		t.Errorf("more than the secrets changed: %s, %s", text, found(r))
	}
}

func TestAPasswordThatEqualsAChartsNameLeavesTheChartWhole(t *testing.T) {
	s := stackOf("db: {password: db}")
	s.SetText("c/Chart.yaml", topChart+"sources: ['https://ann:hunter2hunter2@example.com']\n")
	r := core.Resolve(s).Masked()
	db, text := r.Merged.Get("db"), string(r.Stack.Marshal(false))
	if db.Get("port") == nil || db.Get("password").Text == "db" || strings.Contains(text, "hunter2") {
		t.Errorf("the reader gets %s", text)
	}
}

func TestALinkNamesNoHome(t *testing.T) {
	s := stackOf(`--set-file motd=/home/ann/a\,b.txt,keys={k.txt,/home/ann/k.txt},x=k.txt`, "--set dir=/home/bob/data")
	s.Sources = append(s.Sources, stack.Source{Kind: "values", Value: "k.txt,/home/ann/v.yaml"})
	for _, name := range []string{"/home/ann/a,b.txt", "k.txt", "/home/ann/k.txt", "/home/ann/v.yaml"} {
		s.SetText(name, fmt.Sprint("size: ", len(name)))
	}
	sent := core.Resolve(s)
	link, err := stack.ParseLink(sent.Link(api.ShareQuery{KeepSecrets: true}).URL)
	if err != nil {
		t.Fatal(err)
	}
	if text, read := string(link.Stack.Marshal(false)), core.Resolve(link.Stack); strings.Contains(text, "ann") || found(read) != "" || !tree.Equal(read.Merged, sent.Merged) {
		t.Errorf("the reader finds %q in %s", found(read), text)
	}
}

func TestAKeyIsFoundAsSetSpellsIt(t *testing.T) {
	r := core.Resolve(stackOf(`--set labels.a\.b/c=d`))
	for key, want := range map[string]string{"ports[0].port": "80", `labels.a\.b/c`: "d"} {
		if _, c := r.Locate(key); c.Node == nil || c.Node.Text != want {
			t.Errorf("%s is %v, want %s", key, c.Node, want)
		}
	}
}

func TestOnlyTheFirstDocumentOfChartYAMLCounts(t *testing.T) {
	for _, text := range []string{topChart + "---\n", "# A licence.\n---\n" + topChart + "---\nname: other\n"} {
		s := stackOf()
		s.SetText("c/Chart.yaml", text)
		if r := core.Resolve(s); found(r) != "" || r.Merged.Find(tree.Keys("db", "port")) == nil {
			t.Errorf("%q gives %q and %d keys", text, found(r), len(r.Merged.Children))
		}
	}
}

func TestAParentsNullOverAMappingThatHelmMakes(t *testing.T) {
	s := stackOf()
	s.SetText("c/values.yaml", "global: {zone: eu}\ndb: {global: null}\n")
	s.SetText("c/charts/db/Chart.yaml", "name: db\nversion: 1.0.0\n---\n")
	if got := found(core.Resolve(s)); got != "" {
		t.Errorf("found %s", got)
	}
}

func TestASetFileInUTF16IsNamed(t *testing.T) {
	s := stackOf("--set-file secret=key.txt")
	s.SetText("key.txt", "text")
	if s.SetUTF16("key.txt", true); found(core.Resolve(s)) != "encoding key.txt:0" {
		t.Errorf("found %q", found(core.Resolve(s)))
	}
}

func packed(t *testing.T, files ...string) string {
	var data bytes.Buffer
	zipper := gzip.NewWriter(&data)
	writer := tar.NewWriter(zipper)
	for i := 0; i < len(files); i += 2 {
		err := writer.WriteHeader(&tar.Header{Name: files[i], Size: int64(len(files[i+1]))})
		if _, failed := writer.Write([]byte(files[i+1])); err != nil || failed != nil {
			t.Fatal(err, failed)
		}
	}
	if err := cmp.Or(writer.Close(), zipper.Close()); err != nil {
		t.Fatal(err)
	}
	return data.String()
}

func TestPackedCharts(t *testing.T) {
	disk := &stack.Stack{}
	sub := packed(t, "db/Chart.yaml", "name: db\nversion: 1.0.0\n", "db/values.yaml", "\nport: 1\n")
	disk.SetText("top.tgz", packed(t, "top/Chart.yaml", topChart, "top/.helmignore", "*.tgz\n", "top/charts/db-1.0.0.tgz", sub))
	disk.SetText("cut.tgz", sub[:40])
	from := func(name string) *core.Result {
		return core.New().ResolveFrom(&stack.Stack{Sources: []stack.Source{{Kind: "chart", Value: name}}}, disk.FS())
	}
	r := from("top.tgz")
	for _, r := range []*core.Result{r, core.Resolve(r.Stack)} {
		if port := r.Merged.Find(tree.Keys("db", "port")); port == nil || port.File.Name != "top.tgz/charts/db-1.0.0.tgz/values.yaml" || port.At.Line != 2 {
			t.Errorf("the port is %+v; problems: %s", port, found(r))
		}
	}
	if got := found(from("cut.tgz")); got != "missing-source cut.tgz:0" {
		t.Errorf("a damaged archive gives %q", got)
	}
}

func TestTypingLoadsNoChartAgain(t *testing.T) {
	engine := core.New()
	before, after := engine.Resolve(stackOf("a: 1")), engine.Resolve(stackOf("a: 2"))
	for i, layer := range after.Layers {
		if layer.ReadOnly != (layer.Loaded == before.Layers[i].Loaded) {
			t.Errorf("%s: read-only is %v, but loaded again is too", layer.Name, layer.ReadOnly)
		}
	}
}

func TestRecognition(t *testing.T) {
	for _, c := range []struct{ source, name, text, want string }{
		{"c", "c/Chart.yaml", topChart, "helm"},
		{"v.yaml", "v.yaml", "fullnameOverride: hub\nreplicas: 2\n", "helm"},
		{"v.yaml", "v.yaml", "replicaCount: 2\nimage: {tag: a}\nglobal: {a: 1}\n", "generic"},
		{"v.yaml", "v.yaml", "apiVersion: v1\nkind: HelmRelease\nspec:\n  values:\n    nameOverride: a\n", "generic"},
	} {
		s := &stack.Stack{Sources: []stack.Source{{Kind: stack.Config, Value: c.source}}}
		if s.SetText(c.name, c.text); core.Resolve(s).Dialect.Name != c.want {
			t.Errorf("%q is not taken for %s", c.text, c.want)
		}
	}
}

// TestEveryViewOfGeneratedStacks asks for what only a history that is whole can give.
func TestEveryViewOfGeneratedStacks(t *testing.T) {
	for seed := range uint64(150) {
		r := core.Resolve(generate(seed).stack("4"))
		r.Summary()
		r.Rows(api.RowsQuery{View: api.ViewBlame, All: true, Window: api.Window{Count: 1000}})
		r.Shown(api.Window{Count: 1000})
		diff.Between(core.Resolve(r.WithoutHighest()).View, r.View)
		for _, layer := range r.Layers {
			r.Fates(layer.File, 1, 1000)
		}
		tree.Walk(r.Merged, func(path tree.Path, n *tree.Node) bool {
			if why := r.Why(path.String()); why == nil || why.Definitions[0].Layer == api.NoLayer || why.Definitions[0].Line == 0 {
				t.Errorf("seed %d: %s has no origin", seed, path)
			}
			return true
		})
	}
}
