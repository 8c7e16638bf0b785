package core

import (
	"encoding/base64"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/merge"
	"github.com/confblame/confblame/core/report"
	"github.com/confblame/confblame/core/stack"
	"github.com/confblame/confblame/core/tree"
)

var (
	// plantedSecrets are few, so that layers often agree on one. Each holds one of the plantedParts.
	plantedSecrets = []string{"heron71", "t-heron4417", "Osprey#24", "48291375", "a/heron@b9", "heron"}
	plantedParts   = []string{"heron", "Osprey", "48291375"}
	// hidingPlaces are entries with a secret at SECRET, among some that have none.
	hidingPlaces = []string{
		"password: SECRET", "api_token: 'SECRET'", `client_secret: "SECRET" # was SECRET`, "rootpw: |\n  SECRET", "passphrase: @SECRET",
		"url: postgres://app:SECRET@db/lab", "dsn: app:SECRET@tcp(db:3306)/app", "webhook_url: https://chat.example/SECRET",
		"run:\n  - mysql -u app -pSECRET\n  - cd /tmp", "start: |\n  tool --token \\\n    SECRET", "args: [--password, 'SECRET']",
		"env:\n  - DB_PASSWORD=two SECRET\n  - {key: API_KEY, value: 'SECRET'}", "secrets:\n  db: SECRET\n  tries: 3",
		"hf: SECRET\nhf_token: '{hf}'", "base: &base SECRET\nsecret: *base", "port: 1 # the password is SECRET",
		"auth:\n  retries: 3\n  image: gate:24", "input_tokens: [128, 256]", "cores: 4",
	}
	// secretRules are what a schema may ask of a secret.
	secretRules = []string{
		`{"pattern": "^t-"}`, `{"enum": ["heron71", "none"]}`, `{"minLength": 8}`, `{"maxLength": 9}`, `{"type": "integer"}`,
		`{"type": "string"}`, `{"not": {"pattern": "^[a-z]+$"}}`, `{"const": "t-heron4417"}`, `{"format": "uri"}`,
	}
)

func plant(t *rapid.T, text string) string {
	return strings.ReplaceAll(text, "SECRET", rapid.SampledFrom(plantedSecrets).Draw(t, "secret"))
}

func drawSecretStack(t *rapid.T) *stack.Stack {
	s := &stack.Stack{Dialect: rapid.SampledFrom([]string{"generic", "dask", "ramble"}).Draw(t, "dialect")}
	add := func(kind, name, text string) {
		s.Sources = append(s.Sources, stack.Source{Kind: kind, Value: name})
		s.SetText(name, text)
	}
	for i := range rapid.IntRange(1, 3).Draw(t, "layers") {
		text := rapid.SampledFrom(wrappers[s.Dialect]).Draw(t, "wrapper") + ":"
		for _, entry := range rapid.SliceOfNDistinct(rapid.SampledFrom(hidingPlaces), 1, 6, rapid.ID).Draw(t, "entries") {
			text += strings.ReplaceAll("\n"+plant(t, entry), "\n", "\n  ")
		}
		add(stack.Config, fmt.Sprintf("l%d.yaml", i), strings.ReplaceAll(text+"\n", "\n", rapid.SampledFrom([]string{"\n", "\r\n"}).Draw(t, "end")))
	}
	switch rule := rapid.SampledFrom(secretRules); s.Dialect {
	case "generic":
		add(stack.Config, "known.yaml", "passwords: [heron71, t-heron4417]\n")
		if rapid.Bool().Draw(t, "no schema") {
			break
		}
		add(stack.Schema, "s.json", fmt.Sprintf(`{"properties": {"top": {"properties": {"password": %s, "api_token": %s, "url": %s},
			"if": {"properties": {"password": %s}}, "then": {"required": ["user"]}}}}`, rule.Draw(t, "a"), rule.Draw(t, "b"), rule.Draw(t, "c"), rule.Draw(t, "d")))
	case "dask":
		add(stack.Env, "job.env", plant(t, "DASK_ANNOTATIONS__PASSWORD=SECRET\nexport DASK_ARRAY__CREDENTIALS=\"{'id': 'SECRET'}\"\n"))
		// Dask's own checks look at these values, which hold a secret from elsewhere.
		add(stack.Config, "job.yaml", plant(t, "annotations: {pw: 'SECRET'}\njobqueue:\n  slurm:\n    memory: SECRET\n    cores: SECRET\n"))
	default:
		s.Sources = append(s.Sources, stack.Source{Kind: stack.Set, Value: plant(t, "variables:password:SECRET")})
		add(stack.Config, "licenses.yaml", plant(t, "licenses:\n  app:\n    set: {SERVER: 'SECRET'}\nconfig:\n  shell: SECRET\n"))
	}
	return s
}

// account lists what a reader must see as the sender does: origins, fates, which values are equal, and problems.
func account(r *Result) []string {
	var lines []string
	merge.Leaves(r.Merged, func(path tree.Path, c merge.Cursor) {
		line := path.String() + " from " + report.Source(c.Node)
		for _, beaten := range c.Beaten() {
			line += fmt.Sprint(" over ", report.Source(beaten.Node), beaten.Fate, beaten.Node.Text == c.Node.Text)
		}
		lines = append(lines, line)
	})
	var problems []string
	for _, p := range r.Listed() {
		problems = append(problems, fmt.Sprint(p.Severity, " ", p.Code, " ", report.Place(p.File, p.Line), p.Path))
	}
	slices.Sort(problems)
	return append(lines, problems...)
}

func opened(t interface{ Fatal(...any) }, share *api.Share) *Result {
	link, err := stack.ParseLink(share.URL)
	if err != nil {
		t.Fatal(err)
	}
	return Resolve(link.Stack)
}

func TestLinksKeepTheAnswerAndNoSecret(t *testing.T) {
	corrected := 0
	rapid.Check(t, func(t *rapid.T) {
		sender := Resolve(drawSecretStack(t))
		share := sender.Share(api.ShareQuery{})
		reader := opened(t, share)
		corrected += len(reader.Stack.Verdicts)
		leaves := fmt.Sprint(string(reader.Stack.Marshal(false)), share.Masked, share.Command, sender.Masked().Listed(),
			strings.ReplaceAll(share.Markdown, share.URL, ""))
		if slices.ContainsFunc(plantedParts, func(part string) bool { return strings.Contains(leaves, part) }) {
			t.Fatalf("a secret of %s\nleaves in %s", sender.Stack.Marshal(false), leaves)
		}
		next := opened(t, reader.Link(api.ShareQuery{}))
		for _, got := range []*Result{reader, next, sender.Masked()} {
			if diff := cmp.Diff(account(sender), account(got)); diff != "" {
				t.Fatalf("%s\nsent %s\ngot %s", diff, sender.Stack.Marshal(false), got.Stack.Marshal(false))
			}
		}
		if len(reader.Placeholders()) == 0 || !slices.Equal(next.Placeholders(), reader.Placeholders()) {
			t.Fatalf("marked at %v, then at %v", reader.Placeholders(), next.Placeholders())
		}
	})
	if corrected == 0 {
		t.Error("no check ever looked at a placeholder")
	}
}

func oneFile(text string) *stack.Stack {
	return &stack.Stack{Dialect: "generic", Sources: []stack.Source{{Kind: stack.Config, Value: "a.yaml"}}, Files: map[string]*string{"a.yaml": &text}}
}

func TestAVerdictFollowsItsLineUntilThatIsEdited(t *testing.T) {
	s := oneFile("token: t-4417\n")
	s.Sources = append(s.Sources, stack.Source{Kind: stack.Schema, Value: "s.json"})
	s.SetText("s.json", `{"properties": {"token": {"pattern": "^t-"}}}`)
	received := opened(t, Resolve(s).Link(api.ShareQuery{})).Stack
	for text, want := range map[string]int{"a: 1\ntoken: REDACTED_1\n": 0, "token: wrong\n": 1, "token: t-1\n": 0} {
		received.SetText("a.yaml", text)
		r := Resolve(received)
		if len(r.Problems) != want || (r.Placeholders() != nil) != strings.Contains(text, "REDACTED") {
			t.Errorf("%q: %v, placeholders at %v", text, r.Listed(), r.Placeholders())
		}
	}
}

func TestASecretWithATypeLeavesItsFileReadable(t *testing.T) {
	sender := Resolve(oneFile("password: !!int &a 482913\nport: !!int '80'\ntoken: !!binary |\n  aGVyb243MQ==\npin: !!float 4829\n"))
	reader := opened(t, sender.Link(api.ShareQuery{}))
	if diff := cmp.Diff(account(sender), account(reader)); diff != "" || len(reader.Placeholders()) != 3 || !reader.Merged.Get("port").Is(tree.Int) {
		t.Errorf("%s\ngot %s", diff, reader.Stack.Marshal(false))
	}
}

func TestDownloadsSayThatTheyHoldPlaceholders(t *testing.T) {
	sender := Resolve(oneFile("token: heron71\n"))
	saved, _ := sender.Export(api.ExportQuery{Format: api.FormatStack, Mask: true})
	s, err := stack.Parse(saved.Text)
	if err != nil || !strings.Contains(saved.Name, "masked") {
		t.Fatal(saved.Name, err)
	}
	for _, format := range api.Formats {
		export, err := Resolve(s).Export(api.ExportQuery{Format: format.Name})
		if err != nil || strings.Contains(export.Text, "heron71") || !strings.Contains(strings.ToLower(export.Name+export.Text), "masked") {
			t.Errorf("%s: %+v, %v", format.Name, export, err)
		}
	}
	if plain, _ := sender.Export(api.ExportQuery{Format: api.FormatJSON}); strings.Contains(plain.Name, "masked") {
		t.Errorf("%s has no placeholders", plain.Name)
	}
}

func TestSharedTextsAreWhatTheLinkCarries(t *testing.T) {
	query := api.ShareQuery{TextBytes: 1000, Choices: map[string]bool{"db1": true, "heron71": false}}
	query.Diff = &api.DiffQuery{Against: oneFile("password: stork14\nsecret: crane13\n")}
	share := Resolve(oneFile("host: db1\ntoken: heron71\nsecret: crane13\n")).Share(query)
	link, _ := stack.ParseLink(share.URL)
	shown := map[string]string{}
	for _, text := range share.Texts {
		for _, piece := range text.Pieces {
			shown[text.Name] += piece.Text
		}
	}
	want := map[string]string{
		"a.yaml":            "host: REDACTED_1\ntoken: heron71\nsecret: REDACTED_2\n",
		"a.yaml (baseline)": "password: REDACTED_3\nsecret: REDACTED_2\n",
	}
	if !cmp.Equal(shown, want) || *link.Stack.Files["a.yaml"] != want["a.yaml"] || *link.Baseline.Files["a.yaml"] != want["a.yaml (baseline)"] {
		t.Errorf("shown %q, sent %s", shown, link.Stack.Marshal(false))
	}
}

func TestMarkdownHoldsNoControlCharacters(t *testing.T) {
	markdown := Resolve(oneFile("a:\tb\r\nc: \x1b[2J\u009b\u202e\r")).Share(api.ShareQuery{}).Markdown
	if strings.ContainsAny(markdown, "\x1b\u009b\u202e\r") || !strings.Contains(markdown, "a:\tb\nc: \\x1b[2J") {
		t.Errorf("got %q", markdown)
	}
}

func TestAnInheritedConfigIsMaskedInside(t *testing.T) {
	inherited := base64.URLEncoding.EncodeToString([]byte(`{"gateway": {"auth": {"token": "heron71"}}, "array": {"chunk-size": "1MiB"}}`))
	s := &stack.Stack{Dialect: "dask", Sources: []stack.Source{{Kind: stack.Env, Value: "env"}}}
	s.SetText("env", "DASK_INTERNAL_INHERIT_CONFIG="+inherited+"\nDASK_ARRAY__BACKEND=numpy\n")
	sender := Resolve(s)
	reader := opened(t, sender.Link(api.ShareQuery{}))
	if diff := cmp.Diff(account(sender), account(reader)); diff != "" || reader.Merged.Get("gateway").Get("auth").Get("token").Text != "REDACTED_1" {
		t.Errorf("%s\ngot %s", diff, reader.Stack.Marshal(false))
	}
}

func TestFrozenVerdictsHold(t *testing.T) {
	link, err := os.ReadFile("stack/testdata/v1-verdicts.link")
	if err != nil {
		t.Fatal(err)
	}
	// The token met its pattern, and the password was too short.
	if problems := opened(t, &api.Share{URL: string(link)}).Listed(); len(problems) != 1 || problems[0].Line != 2 {
		t.Errorf("got %v", problems)
	}
}

func TestTheKeyOfALinkHoldsNoSecret(t *testing.T) {
	share := Resolve(oneFile("token: heron71\nusers: {heron71: ann}\n")).Share(api.ShareQuery{Key: "users.heron71"})
	link, err := stack.ParseLink(share.URL)
	if err != nil || strings.Contains(share.URL+share.Command+share.Markdown, "heron71") || Resolve(link.Stack).Why(link.Key) == nil {
		t.Errorf("got %+v, %v", share, err)
	}
}

func TestAVerdictFollowsItsFileOutOfAHome(t *testing.T) {
	s := &stack.Stack{Dialect: "generic", Sources: []stack.Source{{Kind: stack.Config, Value: "/home/ann/a.yaml"}, {Kind: stack.Schema, Value: "s.json"}}}
	s.SetText("/home/ann/a.yaml", "token: t-4417\n")
	s.SetText("s.json", `{"properties": {"token": {"pattern": "^t-"}}}`)
	if problems := opened(t, Resolve(s).Masked().Link(api.ShareQuery{})).Listed(); len(problems) > 0 {
		t.Errorf("got %v", problems)
	}
}

func TestALongTextIsShownOnlyAsFarAsAsked(t *testing.T) {
	s := &stack.Stack{Dialect: "generic", Sources: []stack.Source{{Kind: stack.Config, Value: "a.yaml"}}}
	text := "items:\n" + strings.Repeat("- some text\n", 1000) + "password: heron71\n"
	s.SetText("a.yaml", text)
	var shown, secret string
	for _, piece := range Resolve(s).Link(api.ShareQuery{TextBytes: 100, KeepSecrets: true}).Texts[0].Pieces {
		if piece.Reason != "" {
			secret = piece.Text
		} else {
			shown += piece.Text
		}
	}
	if len(shown) < 100 || len(shown) > 120 || !strings.HasPrefix(text, shown) || secret != "heron71" {
		t.Errorf("shown %q, with the secret %q", shown, secret)
	}
}

func TestAHomeInAValueNamesNobody(t *testing.T) {
	const values = "variables:\n  a: /home/ann/tmp\n  b: \"cd \\/home\\/ann\"\n  c: /home/anna\n  d: /home/jovyan\n"
	workspace := func(includes string) *stack.Stack {
		return stackWith("ramble", []string{"workspace ws"}, map[string]string{"user": "ann"}, "/home/ann/v.yaml", values,
			"/home/ann/w.yaml", "variables: {e: 1}\n", "ws/configs/ramble.yaml", "ramble:\n  include: ["+includes+"]\n")
	}
	for name, c := range map[string]struct {
		stack      *stack.Stack
		home, want string
	}{
		"the machine's":  {oneFile(values), "/home/ann", "/home/REDACTED_1/tmp cd /home/REDACTED_1 /home/anna /home/jovyan"},
		"that of a path": {stackWith("generic", []string{"config /home/ann/a.yaml"}, nil, "/home/ann/a.yaml", values), "", "/home/REDACTED_1/tmp cd /home/REDACTED_1 /home/anna /home/jovyan"},
		"in an include":  {workspace("/home/ann/v.yaml"), "/home/ann", "/home/REDACTED_1/tmp cd /home/REDACTED_1 /home/anna /home/jovyan"},
		"everybody's":    {oneFile("variables: {a: /root/tmp}"), "/root", "/root/tmp"},
		// The second include would no longer find its file.
		"spelt in two ways": {workspace("/home/ann/v.yaml, /home/$user/w.yaml"), "/home/ann", "/home/ann/tmp cd /home/ann /home/anna /home/jovyan 1"},
	} {
		engine := New()
		engine.Home = c.home
		sender := engine.Resolve(c.stack)
		reader := opened(t, sender.Link(api.ShareQuery{}))
		var got []string
		for _, value := range reader.Merged.Get("variables").Children {
			got = append(got, value.Text)
		}
		sent := string(reader.Stack.Marshal(false))
		if strings.Join(got, " ") != c.want || len(reader.Problems) != len(sender.Problems) || strings.Contains(sent, "/ann/") != strings.Contains(c.want, "/ann/") {
			t.Errorf("%s: got %q and %v from %s", name, got, reader.Listed(), sent)
		}
		if again := opened(t, reader.Link(api.ShareQuery{})); !again.Stack.Equal(reader.Stack) {
			t.Errorf("%s: %s is passed on as %s", name, sent, again.Stack.Marshal(false))
		}
	}
}
