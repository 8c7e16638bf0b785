package redact_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/parse"
	"github.com/confblame/confblame/core/parse/yamltest"
	"github.com/confblame/confblame/core/redact"
	"github.com/confblame/confblame/core/tree"
)

// Each text holds its secrets as hunter2, and everything to keep as kept.
var leaks = []string{
	"password: hunter2 # kept\nuser: kept\n",
	"api-key: 'hunter2 hunter2'\r\nuser: kept\r\n",
	"clientSecret: \"hunter2\n  hunter2\"\nuser: kept\n",
	"token: hunter2\n  hunter2\nuser: kept\n",
	"token: !!str hunter2\n",
	"private_key: |\n  hunter2\n\n   hunter2\nuser: kept\n",
	"key: |\n  -----BEGIN PRIVATE KEY-----\n  hunter2\n  -----END PRIVATE KEY-----\n",
	"# -----BEGIN PRIVATE KEY-----\n# hunter2\n# -----END PRIVATE KEY-----\n# kept\n",
	"credentials:\n  type: kept\n  id: hunter2\n  more: [hunter2, {a: hunter2}]\nuser: kept\n",
	"licenses::\n  ansys:\n    set:\n      LICENSE_FILE: 1055@hunter2\n      # OLD_FILE: 1055@hunter2\n# kept\nuser: kept\n",
	`{"user":"kept","token":"hunter2","db":{"password":"hunter2"}}`,
	`{"url": "https:\/\/kept:hunter2@kept\/x"}`,
	"x: &a hunter2\ny: &b [*a]\nz: &c kept\npassword: *b\nuser: *c\n",
	"base: &base\n  id: hunter2\nsecrets:\n  <<: *base\n",
	"# password: hunter2\n#token: \"hunter2\"\n## - api_key: hunter2 hunter2\n# user: kept\n",
	"a: kept # old password: hunter2\n",
	"# secrets:\n#   a: hunter2\n#   b:\n#     - hunter2\n# user: kept\n",
	"# password: |\n#   hunter2 hunter2\nuser: kept\n",
	"# db: {user: kept, password: hunter2}\n",
	"passwords:\n  - hunter2\n  # - hunter2\nuser: kept\n",
	"run:\n  - export GITHUB_TOKEN=hunter2\n  - \"export PGPASSWORD=\\\"hunter2 hunter2\\\" kept\"\n  - 'SECRET=''hunter2 hunter2'' kept'\n",
	"run: |\n  module load kept\n  export AWS_SECRET_ACCESS_KEY='hunter2'\n  setenv MY_TOKEN hunter2\n  cli --password hunter2 kept\n  aws_secret_access_key = hunter2\n",
	"run: 'curl -H \"Authorization: Bearer hunter2\" kept'\n",
	"args: [--token, hunter2, --queue, kept, --api-key=hunter2]\n",
	"env:\n  - name: DB_PASSWORD\n    value: hunter2\n  - name: USER\n    value: kept\n",
	"a: postgres://kept:hunter2@kept/db\nb: https://hunter2@kept/x\nc: ssh://kept@kept\n",
	"a: https://kept/x?sig=hunter2&page=kept&access_token=hunter2\nb: https://kept:hunter2/#hunter2@kept\n",
	"a: ghp_hunter2ABCDEFGHIJKLMNOP\n",
	"user: kept\npassword:hunter2\n",
	"a: \"open\npassword: hunter2\nb: \"kept\"\n",
	"password: \"hunter2\nuser: kept\n",
	"a: [kept\ntoken:\n\t- hunter2\n",
	"token:\n\t- hunter2\nuser: kept\n",
	"\uFEFFpassword: hunter2",
	"OPENAI_KEY: hunter2\nGH_PAT: hunter2\nDB_PASS_PROD: hunter2\njwt: hunter2\nsort_key: kept\nrun: export WANDB_KEY=hunter2\n",
	"a: sk-proj-hunter2ABCDEFGHIJKLMNOP\nb: https://hooks.slack.com/services/T0/B0/hunter2\n",
	"a: curl -s -u kept:hunter2 kept\nb: sshpass -p 'hunter2 hunter2' ssh -p kept\nc: docker run -u kept:kept\n",
	"licences:\n  a:\n    set: {LICENSE_FILE: 1@hunter2}\n# Licenses:\n#   b_file: hunter2\n",
}

func parses(text string) bool {
	_, err := parse.Parse(&tree.File{Text: text}, parse.Core)
	return err == nil
}

func checkShape(t *testing.T, text, masked string) {
	t.Helper()
	if before, after := (&tree.File{Text: text}).LineCount(), (&tree.File{Text: masked}).LineCount(); before != after {
		t.Errorf("%q became %q: %d lines, not %d", text, masked, after, before)
	}
	if parses(text) && !parses(masked) {
		t.Errorf("%q became %q, which does not parse", text, masked)
	}
}

func TestSecretsAreMasked(t *testing.T) {
	for _, text := range leaks {
		masked, list := redact.YAML("f", text)
		if strings.Contains(masked, "hunter2") || strings.Count(masked, "kept") != strings.Count(text, "kept") || len(list) == 0 {
			t.Errorf("%q became %q", text, masked)
		}
		checkShape(t, text, masked)
		if again, _ := redact.YAML("f", masked); again != masked {
			t.Errorf("%q became %q the second time", masked, again)
		}
	}
}

func TestHarmlessTextStays(t *testing.T) {
	for _, text := range []string{
		"tokenize:\n  ensure-deterministic: strict\n",
		"session_token_expiration: 3600\nmax_tokens: 100\ntoken-file: /etc/token\nkey: name\n",
		"token: null # the token to use\npassword: ''\nuse-secret: false\nsecret:\n",
		"token: ${TOKEN}\nrun: export TOKEN=$MY_TOKEN PWD=/tmp\npassword: '{db_password}'\n",
		"# Ask for a token: the help desk has them.\nauth:\n  # How to log in\n  type: basic\n",
		"link: http://host:8787/status?user=a@b\nhub: '{scheme}://{host}:{port}/status'\ngit: git@host:a/b.git\n",
		"image: docker://ubuntu:22.04@sha256:abc\nstore: abfs://box@account.net/x\nlink: 'http://{host}:{port}/user/a@b/status'\n",
		"n_pass: 3\nssl_pass_through: x\ntoken_dim: 64\npublic_key: abc\nrun: export TOKEN=$(cat ~/.token)\n",
	} {
		if masked, list := redact.YAML("f", text); masked != text || list != nil {
			t.Errorf("%q became %q", text, masked)
		}
	}
}

func TestMaskedListsLinesAndKeys(t *testing.T) {
	_, list := redact.YAML("site.yaml", "a: 1\r\ntoken: x\r\n# PASSWORD=y\r\nurl: ftp://u:p@h\r\n")
	want := []api.Masked{{File: "site.yaml", Line: 2, Key: "token"}, {File: "site.yaml", Line: 3, Key: "PASSWORD"}, {File: "site.yaml", Line: 4, Key: "URL"}}
	if !slices.Equal(list, want) {
		t.Errorf("got %v, want %v", list, want)
	}
}

func TestLicensesFileWithoutItsHeading(t *testing.T) {
	if masked, _ := redact.YAML("site/licenses.yaml", "ansys:\n  set:\n    SERVER: 1@hunter2\n"); strings.Contains(masked, "hunter2") {
		t.Errorf("got %q", masked)
	}
}

func TestURLs(t *testing.T) {
	got := redact.URLs("DASK_A=tls://me:pw@host:1,https://h/?Token=t&x=1")
	if want := "DASK_A=tls://me:REDACTED@host:1,https://h/?Token=REDACTED&x=1"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestMaskedTextKeepsItsShape(t *testing.T) {
	for seed := range uint64(2000) {
		g := yamltest.New(seed)
		for _, text := range []string{strings.ReplaceAll(g.Document(), "key-", "token-"), g.Damage(g.Damage(leaks[g.IntN(len(leaks))]))} {
			masked, _ := redact.YAML("f", text)
			checkShape(t, text, masked)
		}
	}
}

func FuzzYAML(f *testing.F) {
	for _, text := range leaks {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		text = strings.ToValidUTF8(text, "")
		masked, _ := redact.YAML("f", text)
		checkShape(t, text, masked)
	})
}
