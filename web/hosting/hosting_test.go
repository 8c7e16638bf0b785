package hosting

import (
	"flag"
	"fmt"
	"net/http/httptest"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

var update = flag.Bool("update", false, "rewrite the headers in the hosts' files")

func TestHostsHaveTheHeaders(t *testing.T) {
	const marker = "# Written from web/hosting by: go test ./web/hosting -update\n"
	for _, host := range []struct{ file, rule, header string }{
		{"netlify.toml", "\n[[headers]]\nfor = %q\n[headers.values]\n", "%s = %q\n"},
		{"wasm/edge/_headers", "\n%s\n", "  %s: %s\n"},
	} {
		data, err := os.ReadFile("../../" + host.file)
		if err != nil {
			t.Fatal(err)
		}
		want, _, _ := strings.Cut(string(data), marker)
		want += marker
		for _, rule := range Rules() {
			want += fmt.Sprintf(host.rule, rule.Path)
			for _, header := range rule.Headers {
				want += fmt.Sprintf(host.header, header.Name, header.Value)
			}
		}
		if *update {
			if err := os.WriteFile("../../"+host.file, []byte(want), 0o644); err != nil {
				t.Fatal(err)
			}
		} else if diff := cmp.Diff(want, string(data)); diff != "" {
			t.Errorf("%s is out of date; run go test ./web/hosting -update\n%s", host.file, diff)
		}
	}
}

func TestRefuse(t *testing.T) {
	type response struct {
		Status                 int
		Allow, Caching, Shared string
	}
	for request, want := range map[string]response{
		"GET /assets/gone.js": {404, "", "no-store", "*"},
		"HEAD /engine/gone":   {404, "", "no-store", "*"},
		"POST /upload":        {405, "GET, HEAD", "no-store", ""},
	} {
		method, path, _ := strings.Cut(request, " ")
		w := httptest.NewRecorder()
		Refuse(w, httptest.NewRequest(method, path, nil))
		got := response{w.Code, w.Header().Get("Allow"), w.Header().Get("Cache-Control"), w.Header().Get("Access-Control-Allow-Origin")}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%s: %s", request, diff)
		}
	}
}
