package cli

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/spf13/cobra"

	"github.com/toolform/toolform/internal/browser/live"
	"github.com/toolform/toolform/internal/compile"
	"github.com/toolform/toolform/internal/project"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/webmcp"
)

// liveInput is the flags for reading pages from a URL or through the browser.
type liveInput struct {
	live.Options
	browser           bool
	browserPath, root string
	// read gives the pages of a target in the browser.
	read func(*live.Reader, context.Context, live.Target) ([]*compile.Page, error)
}

func addBrowserFlags(cmd *cobra.Command) *liveInput {
	l, flags := &liveInput{read: (*live.Reader).Pages}, cmd.Flags()
	flags.StringVar(&l.browserPath, "browser-path", "", "the browser's `program` (default $TOOLFORM_BROWSER, else the installed Chromium, Chrome or Edge)")
	flags.StringVar(&l.root, "root", "", "the `folder` that the browser gets as the site's root (default the named folder, or the file's own)")
	flags.StringVar(&l.WaitFor, "wait-for", "", "wait in the browser until an element matches this CSS `selector`")
	flags.DurationVar(&l.Timeout, "timeout", 30*time.Second, "the time that a URL, or a page in the browser, gets")
	flags.BoolVar(&l.AllowNetwork, "allow-network", false, "let local pages in the browser reach other origins")
	return l
}

// load checks the pages that need the network or the browser.
func (in *input) load(cmd *cobra.Command, paths []string, task project.Task, check func(*compile.Page)) ([]*webmcp.Error, error) {
	// Several addresses may lead to one page.
	var seen sync.Map
	checkOnce := func(page *compile.Page) {
		if _, repeated := seen.LoadOrStore(page.Document.Name(), true); !repeated {
			check(page)
		}
	}
	if in.live.browser {
		return in.browse(cmd, paths, func(ctx context.Context, reader *live.Reader, target live.Target) error {
			pages, err := in.live.read(reader, ctx, target)
			for _, page := range pages {
				checkOnce(page)
			}
			return err
		})
	}
	return inParallel(cmd.Context(), cmd, urlSources(paths), func(ctx context.Context, source pageSource) error {
		page, err := live.Fetch(ctx, source.url, in.live.Timeout, in.project.NeedsWholePage(task, source.name))
		if err != nil {
			return err
		}
		if !page.Declares() {
			const why = ": its HTML declares no tool, and its scripts and frames were not fetched; --browser loads them"
			complain(cmd.ErrOrStderr(), page.Document.Name()+why)
		}
		checkOnce(page)
		return nil
	}), nil
}

func (l *liveInput) checkFlags(cmd *cobra.Command, paths []string) error {
	for _, name := range []string{"browser-path", "root", "wait-for", "allow-network"} {
		if cmd.Flags().Changed(name) && !l.browser {
			return fmt.Errorf("--%s needs --browser", name)
		}
	}
	for _, name := range []string{"fix", "diff"} {
		if cmd.Flags().Changed(name) && (l.browser || slices.ContainsFunc(paths, source.IsURL)) {
			return fmt.Errorf("--%s works on files, not with a URL or --browser", name)
		}
	}
	return nil
}
