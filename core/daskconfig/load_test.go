package daskconfig_test

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/confblame/confblame/core/daskconfig"
)

func loadOverTemplate(t *testing.T, options daskconfig.Options, texts ...string) (*daskconfig.Config, error) {
	t.Helper()
	sources := []string{"dask-slurm-example"}
	for _, text := range texts {
		name := filepath.Join(t.TempDir(), "site.yaml")
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		sources = append(sources, name)
	}
	return daskconfig.Load(sources, options)
}

func TestLoadRefusesAWipeAndABadValue(t *testing.T) {
	const bare, banana = "jobqueue:\n  slurm:\n    # cores: 4\n", "jobqueue:\n  slurm:\n    cores: banana\n"
	for line, stacks := range map[int][][]string{2: {{bare}, {bare, "jobqueue: {slurm: {queue: a}}"}}, 3: {{banana}}} {
		for _, texts := range stacks {
			_, err := loadOverTemplate(t, daskconfig.Options{}, texts...)
			if problem, found := errors.AsType[*daskconfig.Problem](err); !found || problem.Line != line {
				t.Errorf("%q gives %v", texts, err)
			}
			if _, err := loadOverTemplate(t, daskconfig.Options{NoValidate: true}, texts...); err != nil {
				t.Errorf("unchecked, %q gives %v", texts, err)
			}
		}
	}
	if _, err := loadOverTemplate(t, daskconfig.Options{}, banana, "jobqueue: {slurm: {cores: 64, account: }}"); err != nil {
		t.Errorf("an overridden value gives %v", err)
	}
}

func TestAnExplicitNullReplaces(t *testing.T) {
	for _, null := range []string{"null", "~"} {
		config, err := loadOverTemplate(t, daskconfig.Options{}, "jobqueue:\n  slurm: "+null+"\ndistributed: {worker: "+null+"}\n")
		if err != nil {
			t.Fatal(err)
		}
		if slurm, found := config.Merged["jobqueue"].(map[string]any)["slurm"]; !found || slurm != nil {
			t.Errorf("slurm is %v", slurm)
		}
	}
}

func TestLoadGivesTheWarnings(t *testing.T) {
	config, err := loadOverTemplate(t, daskconfig.Options{}, "jobqueue:\n  slurm:\n    walltime: 4:00:00\n")
	if err != nil || len(config.Warnings) != 1 || config.Warnings[0].Code != "read-as" || config.Warnings[0].Line != 3 {
		t.Errorf("got %+v, %v", config, err)
	}
}

func TestReadConfig(t *testing.T) {
	t.Chdir(t.TempDir())
	name, _ := daskconfig.ResolveConfig("dask-slurm-example.yaml")
	if text, err := daskconfig.ReadConfig(name); err != nil || !strings.Contains(text, "slurm:") {
		t.Errorf("the template is %q, %v", text, err)
	}
	if err := os.WriteFile(name, []byte("a: 1\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	if text, err := daskconfig.ReadConfig(name); err != nil || text != "a: 1\n" {
		t.Errorf("a file of the template's name is %q, %v", text, err)
	}
	if _, err := daskconfig.ReadConfig("absent"); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("got %v", err)
	}
}
