package disk_test

import (
	"io"
	"os"
	"path/filepath"
	"testing"

	"github.com/confblame/confblame/core/disk"
)

func TestALinkThatLeadsNowhereIsNotReplaced(t *testing.T) {
	link := filepath.Join(t.TempDir(), "link.yaml")
	if err := os.Symlink("unmounted/real.yaml", link); err != nil {
		t.Skip("this system has no links:", err)
	}
	if err := disk.WriteFile(link, func(io.Writer) error { return nil }); err == nil {
		t.Error("the write was not refused")
	}
	if _, err := os.Readlink(link); err != nil {
		t.Errorf("the link is gone: %v", err)
	}
}
