package hosting

import (
	"io"
	"maps"
	"net/http"
)

// Front serves the site from a store of its files, such as Cloudflare's, and adds the headers.
func Front(store http.RoundTripper) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method != http.MethodGet && r.Method != http.MethodHead {
			w.Header().Set("Allow", "GET, HEAD")
			http.Error(w, "This site only serves files.", http.StatusMethodNotAllowed)
			return
		}
		ask := r.Clone(r.Context())
		ask.Body = nil
		if ask.URL.Path == "/" {
			ask.URL.Path = "/index.html"
		}
		file, err := store.RoundTrip(ask)
		if err != nil {
			http.Error(w, "The site's files are out of reach.", http.StatusBadGateway)
			return
		}
		if file.StatusCode >= http.StatusBadRequest {
			http.Error(w, http.StatusText(file.StatusCode), file.StatusCode)
			return
		}
		maps.Copy(w.Header(), file.Header)
		SetHeaders(w.Header(), r.URL.Path)
		w.WriteHeader(file.StatusCode)
		// The Workers runtime gives these responses no body at all, not even one to close.
		if r.Method == http.MethodGet && file.StatusCode != http.StatusNotModified {
			_, _ = io.Copy(w, file.Body) // the client may have left
			_ = file.Body.Close()
		}
	})
}
