package main

import (
	"fmt"
	"net"
	"net/http"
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
		files.ServeHTTP(w, r)
	})
	fmt.Printf("confblame is at http://localhost:%d%s\n", listener.Addr().(*net.TCPAddr).Port, path)
	server := http.Server{Handler: http.StripPrefix(strings.TrimSuffix(path, "/"), site), ReadHeaderTimeout: time.Minute}
	return server.Serve(listener)
}
