package hosting

import (
	"flag"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
)

var update = flag.Bool("update", false, "rewrite the headers in netlify.toml")

func TestNetlifyHasTheHeaders(t *testing.T) {
	const file, marker = "../../netlify.toml", "# Written from web/hosting by: go test ./web/hosting -update\n"
	data, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	want, _, _ := strings.Cut(string(data), marker)
	want += marker
	for _, rule := range Rules() {
		want += fmt.Sprintf("\n[[headers]]\nfor = %q\n[headers.values]\n", rule.Path)
		for _, header := range rule.Headers {
			want += fmt.Sprintf("%s = %q\n", header.Name, header.Value)
		}
	}
	if *update {
		if err := os.WriteFile(file, []byte(want), 0o644); err != nil {
			t.Fatal(err)
		}
	} else if diff := cmp.Diff(want, string(data)); diff != "" {
		t.Errorf("netlify.toml is out of date; run go test ./web/hosting -update\n%s", diff)
	}
}

// store answers as Cloudflare's does: by exact path, with no index pages.
type store fstest.MapFS

func (s store) RoundTrip(r *http.Request) (*http.Response, error) {
	w := httptest.NewRecorder()
	if file, found := s[r.URL.Path]; found {
		_, _ = w.Write(file.Data)
	} else {
		w.WriteHeader(http.StatusNotFound)
	}
	return w.Result(), nil
}

func TestFront(t *testing.T) {
	front := Front(store{"/index.html": {Data: []byte("page")}, "/assets/a.js": {Data: []byte("script")}, "/confblame.html": {Data: []byte("all")}})
	type response struct {
		Status                int
		Body, Policy, Caching string
	}
	for request, want := range map[string]response{
		"GET /":               {200, "page", Policy(), "no-cache"},
		"HEAD /":              {200, "", Policy(), "no-cache"},
		"GET /confblame.html": {200, "all", "", "no-cache"},
		"GET /assets/a.js":    {200, "script", "", "public, max-age=31536000, immutable"},
		"GET /assets/b.js":    {404, "Not Found\n", "", ""},
		"POST /":              {405, "This site only serves files.\n", "", ""},
	} {
		method, path, _ := strings.Cut(request, " ")
		w := httptest.NewRecorder()
		front.ServeHTTP(w, httptest.NewRequest(method, path, nil))
		got := response{w.Code, w.Body.String(), w.Header().Get("Content-Security-Policy"), w.Header().Get("Cache-Control")}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%s: %s", request, diff)
		}
	}
}
