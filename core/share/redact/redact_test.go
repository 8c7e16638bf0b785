package redact_test

import (
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/share/redact"
	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/yaml"
	"github.com/confblame/confblame/core/yaml/yamltest"
)

// Each text holds its secrets as hunter, and everything to keep as kept.
var leaks = []string{
	"run: openssl enc -d -k hunter2\nb: kept\n",
	"run: http --auth me:hunter2 https://kept.example\n",
	"run: anaconda -t hunter2 upload\nb: kept\n",
	"run: rclone obscure hunter2\nsnmp_community: hunter\n",
	"password: hunter2 # hunter2\nuser: kept\n",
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
	`{"url": "https:\/\/hunter2:hunter2@kept\/x"}`,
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
	"a: postgres://hunter2:hunter2@kept/db\nb: https://hunter2@kept/x\nc: ssh://kept@kept\n",
	"a: https://kept/x?sig=hunter2&page=kept&access_token=hunter2\nb: https://hunter2:hunter2/#hunter2@kept\n",
	"a: ghp_hunter2ABCDEFGHIJKLMNOP\n",
	"user: kept\npassword:hunter2\n",
	"a: \"open\npassword: hunter2\nb: \"kept\"\n",
	"password: \"hunter2\nuser: kept\n",
	"a: [kept\ntoken:\n\t- hunter2\n",
	"token:\n\t- hunter2\nuser: kept\n",
	"\uFEFFpassword: hunter2",
	"OPENAI_KEY: hunter2\nGH_PAT: hunter2\nDB_PASS_PROD: hunter2\njwt: hunter2\nsort_key: kept\nrun: export WANDB_KEY=hunter2\n",
	"a: sk-proj-hunter2ABCDEFGHIJKLMNOP\nb: https://hooks.slack.com/services/T0/B0/hunter2\n",
	"a: curl -s -u hunter2:hunter2 kept\nb: sshpass -p 'hunter2 hunter2' ssh -p 22\nc: docker run -u kept:kept\n",
	"licences:\n  a:\n    set: {LICENSE_FILE: 1@hunter2}\n# Licenses:\n#   b_file: hunter2\n",
	"environment:\n- DB_PASSWORD=hunter && hunter\n- API_TOKEN=hunter B=hunter\n- MODE=kept B=kept\n",
	"a: hunter1\nb: hunter2\nc: kept\npassword: $a\nsecret: ${b:-hunter3}\n",
	"# The admin password:\n# hunter\n# kept\na: kept\n",
	"ssh_key: hunter\n",
	// Commands.
	"a: {command: redis-cli, args: [-a, hunter]}\nb: {args: [-phunter], command: [mysql]}\nc: {command: ls, args: [-a, kept]}\n",
	"run:\n  - module load kept\n  - aws configure set aws_secret_access_key hunter\n  - mysql -u app -phunter\n  - redis-cli -a hunter\n  - mkdir -p kept\n",
	"a: docker login -u me -p hunter images.example\nb: echo hunter | docker login --password-stdin\nc: vault login hunter\n",
	"a: mc alias set store https://s3.example reader hunter\nb: htpasswd -b users me hunter && cd kept\nc: zip -P hunter a.zip\n",
	"a: |\n  tool --token \\\n    hunter \\\n    --queue kept\nb: >\n  tool --password\n  hunter\nc: tool --secret\n  hunter\n",
	"a: [mysql, -u, app, -phunter]\nb: [redis-cli, -a, hunter]\nc: [mysql, kept]\nd: sh -c \"mysql -p'hunter hunter'\"\n",
	"a: tool -u me -p hunter2\nb: keytool -list -storepass hunter\nc: openssl enc -pass pass:hunter\nd: git config github.token hunter\n",
	"a: cd kept;mysql -phunter\nb: X=$(mysql -p'hunter hunter' -e x)\nc: echo hunter1 > ~/.token\nd: echo hunter2 | sudo -S ls\n",
	"a: kubectl create secret generic x --from-literal=db=hunter\nb: npm config set //r.example/:_authToken hunter1\nc: mysql -phunter;hunter\n",
	// Addresses.
	"a: https://first.last:2024/hunter@kept/x\nhook_url: https://chat.example/hunter1\n",
	"a: postgresql://app:2024#hunter@kept/db\nb: pg://app@srv:hunter#24@kept\nc: pg://app:p@ss/hunter?1@kept/db\nd: amqp://a:12/hunter@kept\n",
	"a: app:hunter@tcp(kept:3306)/app\nb: jdbc:oracle:thin:scott/hunter@kept\nc: redis://:hunter@kept\nd: scp me:hunter@10.0.0.1:kept\n",
	"a: Server=kept;Password=hunter hunter;Database=kept\nb: host=kept password=hunter dbname=kept\n",
	"webhook_url: https://chat.example/hunter\nb: https://kept.example/api/webhooks/1/hunter\n",
	// Names, pairs and references.
	"env:\n  - ROOT_PASSWORD=hunter hunter hunter\n  - {key: DB_PASSWORD, value: hunter}\n  - {value: hunter1, name: API_KEY}\n  - {key: A, value: kept}\n",
	"secrets:\n  db_url: hunter\nrootpw: hunter1\nstorepass: hunter2\npassword: {prod: hunter3, ttl: kept}\n",
	"kind: Secret\nmetadata: {name: kept}\ndata: {a: hunter}\n",
	"a: hunter\nb: '{a}'\nc: kept\nhf_token: '{b}'\nrun: |\n  X=hunter1\n  tool --password $X\n",
	"password: !hunter2\n",
	"a: {key: hunter, cert: kept}\ntls: {key: hunter-key}\nencryption:\n  key: hunter-two\nsecret: {name: kept, key: kept}\nlabel: {key: kept}\n",
	"a: {key: hunter-secret-7}\nb: {key: xQhunterZkWq}\nc: {name: kept, key: kept-k8s-secret}\npin: 7hunt\ncpu_pin: kept\n",
	"password: /my/hunter\ndb_pass: hunter.key\nrun: tool --password ./hunter\npw: /run/secrets/kept\npwd: /kept/x\n",
	"password: '{hunter}'\ntoken: '{hunter2}'\nrun: PASSWORD={hunter3}\nkept: ''\nsecret: '{kept}'\n",
	"a: https://kept/api?code=hunter&page=kept\nb: curl 'https://kept/#ticket=hunter-b' kept\nc: https://kept/?key=hunter-c\n",
	"dsn: Driver=kept;UID=kept;PWD=hunter;Port=kept\nenv: {PWD: hunter-b}\n",
	// Comments.
	"# PWD=hunter\n# PWD, hunter2\n",
	"# the admin password is hunter\n# the password for the admin is hunter\n# was hunter2\ntoken: x # old: hunter\nport: 1 # kept\n",
	"# - name: DB_PASSWORD\n#   value: hunter\nrun: |\n  cd kept # token hunter\n",
	"# rotate the API key hunter\n# login with kept / hunter2\n",
	// Forms.
	"a: Zq8vT1mK4hunterxW7nB2cR9yL5d\nb: /kept/x?v=k9f2hunter7x0q4m1z8w3b6\nc: 'xK9$mP2@hunter5#nQ8!wR3z'\n",
	"a: |\n  LS0tLS1CRUdJTiBSU0EgUFJJVkFURSBLRVk\n  hunter\nb: \"-----BEGIN X-----\\nhunter\\n-----END X-----\"\n",
	"a: 1 # password for admin is correct hunter egret\nb: 1 # hunter2 is the admin password\n# kept\n",
	"a: set -x API_TOKEN hunter\nb: srun kept mysql db -phunter1\nc: tool --password -hunter2 kept\nd: useradd -p hunter3 me\n",
	"a: scott/hunter@kept:1521/x\nb: me:hunter1@1kept.example\nc: 'pg://app:my hunter2@kept/x'\nbasic_auth: me:hunter3\n",
	"a: <password>hunter</password> kept\nb: DB_PASSWORD= hunter1\nc: TOKEN=//hunter2\n",
	"env: [{name: Admin password, value: hunter}, {option: password, value: hunter1}, {name: API_KEY, key: kept, values: [hunter2]}]\n",
	"a: |\n  cat > ~/.token <<END\n  hunter\n  END\n  cd kept\nb: psql -c \"CREATE USER a WITH PASSWORD 'hunter1'\"\nc: define('DB_PASSWORD', 'hunter2');\n",
	"Authorization: Basic hunter\ntest: [CMD, mysqladmin, ping, -phunter1]\na: 'amqp://a:b\"hunter2@kept'\nb: https://conda.kept/t/hunter3\n",
	"Zq8vT1mK4hunterxW7nB2cR9yL5d: kept\nb: 'k#9$Lm!2@pQ^7&vX*4(zR)8whunt'\n",
	"db: {password: a,hunter2, b: kept}\nc: tool --password two\\ hunter kept\nd: tool --password=two\\ hunter1 kept\n# the API keys hunter3\n",
	"x: hunter\npassword: !Ref x\ny: hunter1\ntoken: '{{ .Values.y | trim }}'\n# the password:\n# hunter2\n",
	"a: [{k: PASSWORD, v: hunter}, {header: Authorization, value: hunter1}, {id: kept, value: kept}]\naccess_pair: [hunter2, hunter3]\napi_tokens: {hunter4: hunter5}\n",
	// What was masked once.
	"password: hunter\nhint: hunter\nrun: tool hunter kept\n",
	"password: hunter2\nrun: tool -xhunter2 kept # kept hunter2\nhunter2: kept\nb: \"hunt\\x65r2\"\n",
}

var options = redact.Options{Syntax: yaml.Core, Sections: []string{"licenses"}}

func maskAs(kind redact.Kind, text string, options redact.Options) redact.Masked {
	masked, _ := redact.Mask([]redact.Text{{Name: "f", Text: text, Kind: kind}}, options)
	return masked[0]
}

func mask(text string) redact.Masked { return maskAs(redact.YAML, text, options) }

func parses(text string) bool {
	_, err := yaml.Parse(&tree.File{Text: text}, yaml.Core)
	return err == nil
}

// checkShape masks a text, which must keep its lines, parse if it did, and be the sum of its pieces.
func checkShape(t *testing.T, text string) {
	t.Helper()
	withPieces := options
	withPieces.PieceBytes = 1 << 20
	masked := maskAs(redact.YAML, text, withPieces)
	if before, after := (&tree.File{Text: text}).LineCount(), (&tree.File{Text: masked.Text}).LineCount(); before != after {
		t.Errorf("%q became %q: %d lines, not %d", text, masked.Text, after, before)
	}
	if parses(text) && !parses(masked.Text) {
		t.Errorf("%q became %q, which does not parse", text, masked.Text)
	}
	if plain := mask(text).Text; masked.Text != plain {
		t.Errorf("%q is shown as %q, but leaves as %q", text, masked.Text, plain)
	}
}

func TestSecretsAreMasked(t *testing.T) {
	for _, text := range leaks {
		masked := mask(text)
		if strings.Contains(masked.Text, "hunt") || strings.Count(masked.Text, "kept") != strings.Count(text, "kept") || len(masked.Secrets) == 0 {
			t.Errorf("%q became %q", text, masked.Text)
		}
		checkShape(t, text)
		if again := mask(masked.Text).Text; again != masked.Text {
			t.Errorf("%q became %q the second time", masked.Text, again)
		}
	}
}

func TestHarmlessTextStays(t *testing.T) {
	for _, text := range []string{
		"tokenize:\n  ensure-deterministic: strict\n",
		"session_token_expiration: 3600\nmax_tokens: 100\ntoken-file: /etc/token\nkey: name\n",
		"token: null # the token to use for the hub\npassword: ''\nuse-secret: false\nsecret:\n",
		"token: ${TOKEN}\nrun: export TOKEN=$MY_TOKEN PWD=/tmp\npassword: '{db_password}'\n",
		"# Ask for a token: the help desk has them.\nauth:\n  # How to log in\n  type: basic\n  retries: 3\n  image: gate:24\n",
		"link: http://hub.example:8787/status?user=a@b\nhub: '{scheme}://{host}:{port}/status'\ngit: git@host:a/b.git\n",
		"image: docker://ubuntu:22.04@sha256:abc\nstore: abfs://box@account.net/x\nlink: 'http://{host}:{port}/user/a@b/status'\n",
		"n_pass: 3\nssl_pass_through: x\ntoken_dim: 64\npublic_key: abc\nrun: export TOKEN=$(cat ~/.token)\n",
		"token_bench:\n  variables: {n_nodes: '2', mode: fast}\n  matrix: [hf_token, n_nodes]\ninput_tokens: [128, 256]\ntokens: 512\n",
		"commit: 3f786850e387550fdab836ed7e6dc881de23001b\nimage: a@sha256:9f86d081884c7d659a2feaa0c55ad015a3bf4f1b2b0b822cd15d6c15b0f00a08\nmd5: 9e107d9d372bb6826bd81d3542a419d6\n",
		"prefix: /opt/spack/linux-rhel8-x86_64/gcc-10.2.0/hdf5-1.12.1-k4cxw6rdnfvu7zqg2bmtj5yh3lpsao2e\nspec: gcc@9:10 ^mpich@3:4%gcc@9\n",
		"run: [srun -p login hostname, ssh login01, echo Running on the login node, python token_bench.py --steps 5, mkdir -p /x]\n",
		"id-token: write\nrun: adduser name={{ db_user }} password={{ db_password }} state=present\n# On secrets, see the page at https://docs.example/a1\n",
		"args: null # Additional arguments to pass to `dask-worker`\nrun: tool key=\"{{ ec2_key }}\" secret=\"{{ ec2_secret }}\"\n",
		"link: https://a.example/?code=404&status_code=gone&session={id}\npin: 1.2.3\ncpu_pin: 0-15\nvolumes: [/etc/passwd:/etc/passwd]\n",
		"PWD: /scratch1/ann\nrun: PYTHONPATH=$PWD:src PWD=$HOME PWD=C:\\work tool -v $PWD:/work1\n",
		"existingSecret: {key: password}\nsecret: {secretName: db, key: username}\nport: !!int 80\n",
		"class: KubernetesPodDisruptionBudgetV1Beta1\nflag: CMAKE_CUDA_ARCHITECTURES_SM80\nexistingSecret: db\nmail: ada@lab.example\n",
	} {
		if masked := mask(text); masked.Text != text || masked.Secrets != nil {
			t.Errorf("%q became %q", text, masked.Text)
		}
	}
}

func TestExactResults(t *testing.T) {
	for _, c := range []struct {
		kind       redact.Kind
		text, want string
	}{
		{redact.YAML, "token: a\nb_token: 'it''s'\nc_token: \"it's\"\nd: a\n", "token: #1\nb_token: '#2'\nc_token: \"#2\"\nd: #1\n"},
		{redact.YAML, "token: #7\nsecret: b\npassword: REDACTED\n", "token: #7\nsecret: #8\npassword: REDACTED\n"},
		{redact.YAML, "password: 482913\npostgres: {image: postgres-15, pw: postgres}\n", "password: #1\npostgres: {image: postgres-15, pw: #2}\n"},
		{redact.YAML, "key: 48291375\npin: 1234-5678\nseed: 20240101\n", "key: #1\npin: #2\nseed: 20240101\n"},
		{redact.YAML, "password: @dmin\n", "password: @#1\n"},
		{redact.Lines, "A_TOKEN=a b\nexport B_TOKEN='a b' C=1\nD={'password': 'x', 'n': 1}\n", "A_TOKEN=#1\nexport B_TOKEN='#1' C=1\nD={'password': '#2', 'n': 1}\n"},
		{redact.Lines, "export A_TOKEN='a\nb' && cd x\nAUTH={\"type\": \"basic\"}\n", "export A_TOKEN='#1\n#1' && cd x\nAUTH={\"type\": \"basic\"}\n"},
		{redact.Lines, `psql "user=me password=a" -c x`, `psql "user=me password=#1" -c x`},
		{redact.Schema, "token: {type: string, default: string, pattern: '^token=.+$'}\n", "token: {type: string, default: #1, pattern: '^token=.+$'}\n"},
		{redact.Schema, "$comment: 'password: a'\npw: {enum: [rail17, none], description: was eider8}", "$comment: 'password: #1'\npw: {enum: [#2, none], description: was #3}"},
		{redact.YAML, "A=1\nB_PASSWORD=two words\nC=3\n", "A=1\nB_PASSWORD=#1\nC=3\n"},
		{redact.Setting, "variables:n_nodes:4", "variables:n_nodes:4"},
		{redact.Setting, "variables:mail:ada@lab", "variables:mail:ada@lab"},
		{redact.Setting, "variables::api_token:a:b", "variables::api_token:#1:#1"},
		{redact.Setting, "variables:run:cli --password a b", "variables:run:cli --password #1 b"},
		{redact.Setting, "variables:args:[--token, a]", "variables:args:[--token, #1]"},
		{redact.Setting, "db.password=a", "db.password=#1"},
		{redact.Setting, "licenses:app:set:SERVER:27000@host:2", "licenses:app:set:SERVER:#1:#1"},
		{redact.Setting, "mirrors:m:https://me:pw@host/a", "mirrors:m:https://#1:#2@host/a"},
		{redact.Setting, `mirrors:m:"https\x3a//me\x3apw@host/a"`, `mirrors:m:"https\x3a//#1\x3a#2@host/a"`},
	} {
		spell := strings.NewReplacer("#", redact.Mark+"_").Replace
		if got := maskAs(c.kind, spell(c.text), options).Text; got != spell(c.want) {
			t.Errorf("%q became %q", c.text, got)
		}
	}
}

func TestSecretsAreListedByLineAndName(t *testing.T) {
	got := mask("a: 1\r\ntoken: x\r\n\r\nb: 2\r\n# PASSWORD=y\r\nurl: ftp://u:p@h\r\n").Secrets
	want := []api.Masked{{File: "f", Line: 2, Key: "token"}, {File: "f", Line: 5, Key: "PASSWORD"}, {File: "f", Line: 6, Key: "address"}}
	if !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestSectionsAreTheDialects(t *testing.T) {
	const text = "ansys:\n  set:\n    SERVER: 1@hunter\n"
	file := []redact.Text{{Name: "site/licenses.yaml", Text: text, Kind: redact.YAML}}
	if masked, _ := redact.Mask(file, options); strings.Contains(masked[0].Text, "hunter") {
		t.Errorf("got %q", masked[0].Text)
	}
	if masked, _ := redact.Mask(file, redact.Options{Syntax: yaml.Core}); masked[0].Text != text {
		t.Errorf("got %q", masked[0].Text)
	}
}

// A click on any piece turns it over, and every value is in some piece.
func TestEveryPieceCanBeTurnedOver(t *testing.T) {
	const text = "a: 4 # note\nb: [x, 'it''s']\nrun: |\n  mysql -pheron71 db\n  cd /tmp\ntoken: abc\n"
	chosen := options
	chosen.PieceBytes = 1 << 20
	var values []string
	for _, piece := range maskAs(redact.YAML, text, chosen).Pieces {
		if piece.Value == "" {
			continue
		}
		values = append(values, piece.Value)
		chosen.Choices = map[string]bool{piece.Value: !piece.Masked}
		after := maskAs(redact.YAML, text, chosen).Pieces
		if i := slices.IndexFunc(after, func(p api.Piece) bool { return p.Value == piece.Value }); i < 0 || after[i].Masked == piece.Masked || after[i].Reason != piece.Reason {
			t.Errorf("a click on %+v gives %+v", piece, after)
		}
	}
	const command = "mysql -pheron71 db"
	if want := []string{"4", "note", "x", "it's", command, "heron71", command, "db", "cd /tmp", "abc"}; !slices.Equal(values, want) {
		t.Errorf("got %q", values)
	}
}

func TestCensorKeepsOnlyWordsThatLeave(t *testing.T) {
	_, table := redact.Mask([]redact.Text{{Text: "token: heron71x\nleast: 12\n", Kind: redact.YAML}}, options)
	got := table.Censor("`token` is `heron71x`, or `hero…`; it has 8 characters, not 12.")
	if want := "`token` is `REDACTED_1`, or `…`; it has … characters, not …."; got != want {
		t.Errorf("got %q", got)
	}
}

func TestMaskedTextKeepsItsShape(t *testing.T) {
	for seed := range uint64(2000) {
		g := yamltest.New(seed)
		checkShape(t, strings.ReplaceAll(g.Document(), "key-", "token-"))
		checkShape(t, g.Damage(g.Damage(leaks[g.IntN(len(leaks))])))
	}
}

func FuzzMask(f *testing.F) {
	for _, text := range leaks {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		text = strings.ToValidUTF8(text, "")
		checkShape(t, text)
		for _, kind := range []redact.Kind{redact.Lines, redact.Schema, redact.Setting} {
			if masked := maskAs(kind, text, options).Text; strings.Count(masked, "\n") != strings.Count(text, "\n") {
				t.Errorf("%q became %q", text, masked)
			}
		}
	})
}

func TestRandomStringsAreMasked(t *testing.T) {
	const small, capital, digits = "abcdefghijklmnopqrstuvwxyz", "ABCDEFGHIJKLMNOPQRSTUVWXYZ", "0123456789"
	const all, tries, mostMissed = small + capital + digits, 500, 25
	random := rand.New(rand.NewPCG(1, 2))
	for _, alphabet := range []string{small, small + digits, all, all + "+/", all + "-_"} {
		missed := 0
		for range tries {
			secret := make([]byte, 20)
			for i := range secret {
				secret[i] = alphabet[random.IntN(len(alphabet))]
			}
			if mask("a: '"+string(secret)+"'").Text != "a: 'REDACTED_1'" {
				missed++
			}
		}
		if missed > mostMissed {
			t.Errorf("missed %d of %d from %s", missed, tries, alphabet)
		}
	}
}

// A name must not have the rest of its line read again.
func TestALongLineIsReadOnce(t *testing.T) {
	for _, unit := range []string{"key: a ", "key=a,", "x token: a b c d "} {
		cost := func(times int) uint64 {
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			maskAs(redact.Lines, strings.Repeat(unit, times), options)
			runtime.ReadMemStats(&after)
			return after.TotalAlloc - before.TotalAlloc
		}
		if short, long := cost(400), cost(1600); long > 8*short {
			t.Errorf("%q takes %d bytes, and %d at four times the length", unit, short, long)
		}
	}
}
