package main

import (
	"fmt"
	"io"
	"io/fs"
	"mime"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/confblame/confblame/web/hosting"
)

// serve answers on loopback with the headers of a real host, until the process ends.
func serve(dir string, port int, path string) error {
	listener, err := net.Listen("tcp", fmt.Sprintf("127.0.0.1:%d", port))
	if err != nil {
		return fmt.Errorf("%w; choose another port with PORT=", err)
	}
	files := http.FileServer(http.Dir(dir))
	site := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		hosting.SetHeaders(w.Header(), r.URL.Path)
		if !serveGzipped(w, r, os.DirFS(dir)) {
			files.ServeHTTP(w, r)
		}
	})
	fmt.Printf("confblame is at http://localhost:%d%s\n", listener.Addr().(*net.TCPAddr).Port, path)
	server := http.Server{Handler: http.StripPrefix(strings.TrimSuffix(path, "/"), site), ReadHeaderTimeout: time.Minute}
	return server.Serve(listener)
}

// serveGzipped compresses scripts and styles as hosts do, and reports whether it answered.
func serveGzipped(w http.ResponseWriter, r *http.Request, site fs.FS) bool {
	extension := filepath.Ext(r.URL.Path)
	if extension != ".js" && extension != ".css" || !strings.Contains(r.Header.Get("Accept-Encoding"), "gzip") {
		return false
	}
	content, err := fs.ReadFile(site, strings.TrimPrefix(r.URL.Path, "/"))
	if err != nil {
		return false
	}
	w.Header().Set("Content-Type", mime.TypeByExtension(extension))
	w.Header().Set("Content-Encoding", "gzip")
	w.Header().Set("Vary", "Accept-Encoding")
	_, _ = io.WriteString(w, gzipped(string(content))) // the client may have left
	return true
}
