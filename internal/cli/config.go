package cli

import (
	"path/filepath"

	"github.com/spf13/cobra"

	config "github.com/toolform/toolform/internal/project"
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

// excluded returns the test for what a walk of paths passes over. An excluded
// folder that the user names is read whole, unless excludes are forced.
func (in *input) excluded(paths []string) func(string) bool {
	project, named := in.project, map[string]bool{}
	if project == nil {
		return nil // The command reads no config.
	}
	for _, path := range paths {
		if !in.forceExclude && project.Excluded(path) {
			named[filepath.Clean(path)] = true
		}
	}
	return func(path string) bool {
		if !project.Excluded(path) && (in.alsoExcluded == nil || !in.alsoExcluded(path)) {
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
