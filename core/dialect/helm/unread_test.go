package helm_test

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/confblame/confblame/core"
	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/stack"
)

// withTemplates is stackOf with a chart that reads its values.
func withTemplates(layers ...string) *stack.Stack {
	s := stackOf(layers...)
	s.SetText("c/values.yaml", "# A long story.\n"+defaults+"script: |+\n  run\n# Another.\n")
	s.SetText("c/values.schema.json", `{"properties": {"audit": {"$ref": "#/$defs/a"}}, "$defs": {"a": {"description": "A long story.", "properties": {"level": {}}}}}`)
	s.SetText("c/templates/app.yaml", "password: hunter2hunter2\n{{ toYaml .Values.labels }}\n{{ if .Values.tls }}{{ .Values.tls.secretName }}{{ end }}\n"+
		"password: {{ .Values.password | default \"hunter3hunter3\" | quote }}\n{{ tpl (.Files.Get \"files/app.conf\") . }}\n")
	s.SetText("c/files/app.conf", "{{ .Values.motd }}\n")
	s.SetText("c/private.txt", "{{ .Values.private }} hunter4\n")
	s.SetText("c/charts/db/templates/db.yaml", "{{ .Values.global.storage }}\n{{ .Values.replicas }}\n")
	return s
}

func unread(r *core.Result) string {
	var all []string
	for _, p := range r.Problems {
		if p.Code.Name == "unread-key" {
			all = append(all, strings.TrimSuffix(p.Path.Dotted()+">"+p.Suggestion, ">"))
		}
	}
	return strings.Join(all, " ")
}

func TestUnreadKeys(t *testing.T) {
	for text, want := range map[string]string{
		"limits: {memroy: 2G}":                         "limits.memroy>memory",
		"replicas: 2":                                  "replicas>db.replicas",
		"db: {limits: {cpu: 2}}":                       "db.limits>limits",
		"private: 1":                                   "private",
		"global: {storage: a, zone: b, storge: c}":     "global.storge>storage",
		"tags: {back: true, bcak: true}":               "tags.bcak>back",
		"audit: {level: 1, levle: 2}":                  "audit.levle>level",
		"tls: {secretname: a}":                         "tls.secretname>secretName",
		"tls: {secretName: a, enabled: true}":          "tls.enabled",
		"tls: {enabled: true}":                         "",
		"labels: {a: {b: c}}\nmotd: a":                 "",
		"ports: [{any: 1}]\ndb: {enabled: false}":      "",
		"x: {y: &y {cpu: 2, port: 1}}\nlimits: *y":     "",
		"limits: &l {port: 1}\ndb: {<<: *l}":           "",
		"motd: '{{ .Values.team }}'\nteam: a\nteem: b": "teem",
	} {
		if got := unread(core.Resolve(withTemplates(text))); got != want {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}

func TestWhatAChartIsReadyForIsNoProblem(t *testing.T) {
	const clash, exponent = "type-clash 1.yaml:1", "read-as 1.yaml:1"
	for _, c := range []struct{ values, template, schema, want string }{
		{"secret: {a: b}", `{{ .Values.secret }}`, `{}`, clash},
		{"secret: {a: b}", `{{ if eq (typeOf .Values.secret) "string" }}{{ end }}`, `{}`, ""},
		{"secret: {a: b}", `{{ .Values.secret }}`, `{"properties": {"secret": {"type": ["string", "object"]}}}`, ""},
		{"limits: none", `{{ .Values.limits }}`, `{"properties": {"limits": {"oneOf": [{"type": "object"}, {"type": "string"}]}}}`, ""},
		{"size: 1048576", `{{ if 1 }}{{ .Values.size | quote }}{{ end }}`, `{}`, exponent},
		{"size: 1048576", `{{ define "d" }}{{ quote . }}{{ end }}{{ if include "d" .Values.size }}{{ end }}`, `{}`, exponent},
		{"size: 1048576", `{{ with .Values.size }}{{ if kindIs "float64" . }}{{ int . }}{{ else }}{{ . }}{{ end }}{{ end }}`, `{}`, ""},
		{"size: 1048576", `{{ if ne (toString .Values.size) "<nil>" }}{{ int .Values.size }}{{ end }}`, `{}`, ""},
		{"accepted: true", `a`, `{"required": ["accepted"]}`, ""},
		{"secret: a", `a`, "{\"allOf\": [{\"$ref\": \"https://a.example/1\"},\n{\"$ref\": \"https://a.example/2\"}]}", "schema c/values.schema.json:1"},
	} {
		s := stackOf(c.values)
		s.SetText("c/templates/a.yaml", c.template+`{{ .Values.secret.a }}`)
		s.SetText("c/values.schema.json", c.schema)
		if r := core.Resolve(s); found(r)+unread(r) != c.want {
			t.Errorf("%+v: got %q", c, found(r)+unread(r))
		}
	}
}

func TestNoKeyIsUnreadWhileAPartOfTheChartIsMissing(t *testing.T) {
	s := withTemplates("other: 1")
	s.Files["c/templates/app.yaml"] = nil
	if got := unread(core.Resolve(s)); got != "" {
		t.Errorf("without a template's text: %s", got)
	}
	s = withTemplates("cache: {size: 1}\nglobal: {other: 1}")
	s.SetText("c/Chart.yaml", topChart+"- {name: cache, version: 1.0.0}\n")
	if got := unread(core.Resolve(s)); got != "" {
		t.Errorf("without a subchart: %s", got)
	}
}

func TestTypingAnalysesNoTemplate(t *testing.T) {
	const actions = 20_000
	engine, s := core.New(), withTemplates("a: 0")
	s.SetText("c/templates/long.yaml", strings.Repeat("{{ .Values.secret }}", actions))
	typed := 0
	allocations := testing.AllocsPerRun(3, func() { // after a first run, which it does not count
		typed++
		s.SetText("1.yaml", fmt.Sprintf("other: '{{ .Values.k%d }}'", typed))
		if got := unread(engine.Resolve(s)); got != "other" {
			t.Errorf("unread: %q", got)
		}
	})
	if allocations > actions/2 {
		t.Errorf("a key press makes %v allocations", allocations)
	}
	if s.SetText("c/templates/long.yaml", "{{ .Values.other }}"); unread(engine.Resolve(s)) != "" {
		t.Error("a changed template is not analysed")
	}
}

func TestALinkCarriesOnlyWhatTheAnswerNeeds(t *testing.T) {
	sent := core.Resolve(withTemplates("motd: a\nlabels: {a: b}\npasword: b"))
	link, err := stack.ParseLink(sent.Link(api.ShareQuery{}).URL)
	if err != nil {
		t.Fatal(err)
	}
	for name, text := range link.Stack.Files {
		if text != nil && (strings.Contains(*text, "hunter") || strings.Contains(*text, "story")) {
			t.Errorf("%s is sent as %q", name, *text)
		}
	}
	read := core.Resolve(link.Stack)
	if unread(read) != "pasword>password" || read.Merged.Get("script").Text != "run\n" {
		t.Errorf("the reader finds %q, and the script %q", unread(read), read.Merged.Get("script").Text)
	}
	for key, want := range map[string]string{"labels.a": "c/templates/app.yaml:2", "motd": "c/files/app.conf:1"} {
		for _, r := range []*core.Result{sent, read} {
			if readers := r.Why(key).Readers; len(readers) != 1 || fmt.Sprint(r.Layers[readers[0].Layer].Name, ":", readers[0].Line) != want {
				t.Errorf("%s is read by %v", key, readers)
			}
		}
	}
}

func TestAPastedCommandBecomesTheSources(t *testing.T) {
	s := stackOf("a: 1", "a: 2", "--set old=1")
	added := core.Add(s, api.AddQuery{Paste: "$ helm repo update && helm upgrade --install hub ./c -n x \\\r\n" +
		`  -f env/2.yaml,new.yaml --set a\\.b="c d" --set-string=tag=$TAG --set-json 'e={"f":1}' | tee log`})
	want := []stack.Source{
		{Kind: "chart", Value: "c"}, {Kind: "values", Value: "1.yaml", Off: true}, {Kind: "values", Value: "2.yaml"}, {Kind: "values", Value: "new.yaml"},
		{Kind: "set", Value: `a\.b=c d`}, {Kind: "set-string", Value: "tag=$TAG"}, {Kind: "set-json", Value: `e={"f":1}`},
	}
	if !reflect.DeepEqual(added.Sources, want) {
		t.Errorf("got %v", added.Sources)
	}
	if added = core.Add(s, api.AddQuery{Paste: "run: |\n  helm upgrade a b --set c=d\n"}); len(added.Texts) != 1 {
		t.Errorf("YAML that holds a command gives %v", added.Sources)
	}
}
