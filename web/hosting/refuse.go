package hosting

import "net/http"

// Refuse answers a request that names no file of the site. It never reads the request's body.
func Refuse(w http.ResponseWriter, r *http.Request) {
	SetHeaders(w.Header(), r.URL.Path)
	// During a deployment an asset can be missing for a moment, which no cache may remember.
	w.Header().Set("Cache-Control", "no-store")
	if r.Method != http.MethodGet && r.Method != http.MethodHead {
		w.Header().Set("Allow", "GET, HEAD")
		http.Error(w, "This site only serves files.", http.StatusMethodNotAllowed)
		return
	}
	http.Error(w, "This site has no such file.", http.StatusNotFound)
}
