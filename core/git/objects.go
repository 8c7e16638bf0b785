package git

import (
	"bufio"
	"bytes"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"strings"
)

// object is an entry of a git tree.
type object struct {
	mode, id string
	// store knows the id. A submodule has its own.
	store   *store
	entries map[string]*object
	data    []byte
}

const (
	modeFolder    = "40000"
	modeSubmodule = "160000"
	modeLink      = "120000"
)

func (o *object) isFolder() bool { return o.mode == modeFolder || o.mode == modeSubmodule }

// entriesIn decodes the data of the tree o. Each entry is "MODE NAME", a NUL and the id in binary.
func (o *object) entriesIn(data []byte) map[string]*object {
	entries, idBytes := map[string]*object{}, len(o.id)/2
	for {
		about, rest, found := bytes.Cut(data, []byte{0})
		if !found || len(rest) < idBytes {
			return entries
		}
		mode, name, _ := strings.Cut(string(about), " ")
		entries[name] = &object{mode: strings.TrimLeft(mode, "0"), id: hex.EncodeToString(rest[:idBytes]), store: o.store}
		data = rest[idBytes:]
	}
}

// store reads the objects of the repository in a folder. One process serves all, since starting git takes longer than resolving a stack.
type store struct {
	folder   string
	process  *exec.Cmd
	requests io.WriteCloser
	answers  *bufio.Reader
}

func (s *store) start() error {
	process := exec.Command("git", "cat-file", "--batch")
	process.Dir = s.folder
	requests, inErr := process.StdinPipe()
	answers, outErr := process.StdoutPipe()
	if err := errors.Join(inErr, outErr, process.Start()); err != nil {
		return err
	}
	s.process, s.requests, s.answers = process, requests, bufio.NewReader(answers)
	return nil
}

func (s *store) read(id string) ([]byte, error) {
	if s.process == nil {
		if err := s.start(); err != nil {
			return nil, err
		}
	}
	_, _ = fmt.Fprintln(s.requests, id)     // a process that has ended gives no header
	header, _ := s.answers.ReadString('\n') // and that does not scan
	var kind string
	var size int
	if _, err := fmt.Sscan(header, new(string), &kind, &size); err != nil {
		return nil, fmt.Errorf("git has no object %s in %s; in a shallow clone or a submodule, fetch it first", id, s.folder)
	}
	data := make([]byte, size+len("\n"))
	_, err := io.ReadFull(s.answers, data)
	return data[:size], err
}

func (s *store) close() {
	if s.process != nil {
		_ = errors.Join(s.requests.Close(), s.process.Wait()) // a failure has shown in a read
	}
}
