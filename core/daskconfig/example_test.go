package daskconfig_test

import (
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/confblame/confblame/core/daskconfig"
)

func ExampleLoadConfig() {
	merged, sources, err := daskconfig.LoadConfig([]string{"dask-slurm-example", "testdata/site.yaml"}, daskconfig.Options{})
	if err != nil {
		log.Fatal(err)
	}
	slurm := merged["jobqueue"].(map[string]any)["slurm"].(map[string]any)
	fmt.Println(slurm["cores"], slurm["walltime"], sources)
	// Output: 64 01:00:00 [dask-slurm-example testdata/site.yaml]
}

func ExampleConfigKeyError() {
	_, _, err := daskconfig.LoadConfig([]string{"dask-slurm-example", "testdata/typo.yaml"}, daskconfig.Options{})
	if keyError, ok := errors.AsType[*daskconfig.ConfigKeyError](err); ok {
		fmt.Println(keyError.Keys)
		fmt.Println(keyError)
	}
	// Output:
	// [jobqueue.slurm.waltime]
	// testdata/typo.yaml: Dask never reads jobqueue.slurm.waltime (did you mean walltime?)
}

func ExampleBundledConfigs() {
	for _, name := range daskconfig.BundledConfigs() {
		if name == "dask-local" {
			fmt.Println(name + daskconfig.Suffix)
		}
	}
	// Output: dask-local.yaml
}

func ExampleResolveConfig() {
	fmt.Println(daskconfig.ResolveConfig("dask-local.yaml"))
	fmt.Println(daskconfig.ResolveConfig("testdata/site.yaml"))
	// Output:
	// dask-local <nil>
	// testdata/site.yaml <nil>
}

func ExampleDeepMerge() {
	base := map[string]any{"slurm": map[string]any{"cores": 8, "job-extra-directives": []string{"--qos=normal"}}}
	overlay := map[string]any{"slurm": map[string]any{"job-extra-directives": []string{"--gpus=1"}}}
	fmt.Println(daskconfig.DeepMerge(base, overlay))
	// Output: map[slurm:map[cores:8 job-extra-directives:[--gpus=1]]]
}

func ExampleUnknownKeys() {
	doc := map[string]any{"distributed": map[string]any{"worker": map[string]any{
		"use_file_locking": false,
		"resources":        map[string]int{"GPU": 1},
		"memroy":           map[string]any{"spill": false},
	}}}
	fmt.Println(daskconfig.UnknownKeys(doc, nil))
	// Output: [distributed.worker.memroy]
}

func ExampleWriteEffectiveConfig() {
	folder, err := os.MkdirTemp("", "run")
	if err != nil {
		log.Fatal(err)
	}
	defer func() { _ = os.RemoveAll(folder) }()

	merged := map[string]any{"jobqueue": map[string]any{"slurm": map[string]any{"walltime": "4:00:00"}}}
	path, err := daskconfig.WriteEffectiveConfig(folder, merged, []string{"site.yaml"})
	text, _ := os.ReadFile(path)
	fmt.Printf("%s %v\n%s", filepath.Base(path), err, text)
	// Output:
	// dask-config.effective.yaml <nil>
	// # Effective Dask config
	// # Sources, lowest precedence first:
	// #   site.yaml
	// jobqueue:
	//   slurm:
	//     walltime: "4:00:00"
}
