package cli

import (
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/toolform/toolform/internal/config"
)

// addConfigFlags adds the flags that choose the config file.
func addConfigFlags(cmd *cobra.Command) *config.Options {
	options := &config.Options{}
	cmd.Flags().StringVar(&options.File, "config", "", "read this config `file`, not the nearest "+config.FileName)
	cmd.Flags().BoolVar(&options.NoFile, "no-config", false, "read no config file")
	cmd.MarkFlagsMutuallyExclusive("config", "no-config")
	cobra.CheckErr(cmd.MarkFlagFilename("config", "toml"))
	return options
}

// excludes returns the test for what a walk of paths passes over. An excluded
// folder that the user names is read whole, unless force is set.
func excludes(project *config.Project, paths []string, force bool) func(string) bool {
	named := map[string]bool{}
	for _, path := range slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return force || !project.Excluded(path) }) {
		named[filepath.Clean(path)] = true
	}
	return func(path string) bool {
		if !project.Excluded(path) {
			return false
		}
		for ; len(named) > 0 && path != filepath.Dir(path); path = filepath.Dir(path) {
			if named[filepath.Dir(path)] {
				return false
			}
		}
		return true
	}
}
