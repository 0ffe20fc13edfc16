package cli

import (
	"github.com/spf13/cobra"

	"github.com/toolform/toolform/internal/walk"
)

func browserCommands() []*cobra.Command { return nil }

// liveInput is the flags for reading pages from a URL or through the browser.
type liveInput struct{}

func addLiveFlags(*cobra.Command) *liveInput { return &liveInput{} }

// visit handles the paths that need the network or the browser, and returns the rest.
func (*liveInput) visit(_ *cobra.Command, _ *input, paths []string, _ pageVisitor) ([]string, []walk.Failure, error) {
	return paths, nil, nil
}
