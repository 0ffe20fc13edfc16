package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime"
	"slices"
	"strings"
	"sync"
	"syscall"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"
	"golang.org/x/term"

	"github.com/toolform/toolform/internal/browser"
	"github.com/toolform/toolform/internal/browser/live"
	"github.com/toolform/toolform/internal/project/walk"
	"github.com/toolform/toolform/internal/report"
	"github.com/toolform/toolform/webmcp"
)

var errInterrupted = errors.New("interrupted")

// targetVisitor is called for each page that the browser is to load, from several goroutines.
type targetVisitor func(ctx context.Context, reader *live.Reader, target live.Target) error

// browse starts the browser, visits the pages that paths name, and leaves nothing of the browser behind.
func (in *input) browse(cmd *cobra.Command, paths []string, visit targetVisitor) ([]*webmcp.Error, error) {
	sources, failures := in.listSources(cmd, paths)
	for _, source := range sources {
		in.out.noteServed(source.root)
	}
	if err := in.out.refusal(); err != nil || len(sources) == 0 {
		return failures, err
	}
	signalled, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	// What ends the run for every page is said once.
	ctx, abort := context.WithCancelCause(signalled)
	defer abort(nil)

	b, err := browser.Launch(ctx, in.live.browserPath)
	if err == nil {
		reader := live.NewReader(b, in.live.Options)
		failures = append(failures, inParallel(ctx, cmd, sources, func(ctx context.Context, source pageSource) error {
			target, err := source.target()
			if err == nil {
				err = visit(ctx, reader, target)
			}
			if errors.Is(err, browser.ErrCrashed) {
				abort(fmt.Errorf("%w on %s", err, source.name))
			} else if errors.Is(err, browser.ErrNoWebMCP) {
				abort(err)
			}
			return err
		})...)
		b.Close()
		err = context.Cause(ctx)
		noteUnloaded(cmd, reader)
	}
	if signalled.Err() != nil {
		return nil, errInterrupted
	}
	return failures, err
}

// noteUnloaded says what pages asked for and didn't get, since a tool may be missing for that.
func noteUnloaded(cmd *cobra.Command, reader *live.Reader) {
	if origins := reader.Blocked(); len(origins) > 0 {
		complain(cmd.ErrOrStderr(), "blocked requests to "+strings.Join(origins, ", ")+"; --allow-network lets them through")
	}
	if paths := reader.Missing(); len(paths) > 0 {
		complain(cmd.ErrOrStderr(), "pages asked for "+strings.Join(paths, ", ")+", which the folder lacks or hides; --root names the site's root")
	}
}

// inParallel runs work for each source until ctx is done, and returns the failures by name.
func inParallel(ctx context.Context, cmd *cobra.Command, sources []pageSource, work func(context.Context, pageSource) error) []*webmcp.Error {
	var mu sync.Mutex
	var failures []*webmcp.Error
	var group errgroup.Group
	// A page mostly waits, but each is a process of its own.
	group.SetLimit(min(2*runtime.GOMAXPROCS(0), 8))
	show, done := progressLine(cmd, len(sources)), 0
	show(0)
	defer show(len(sources))
	for _, source := range sources {
		if ctx.Err() != nil {
			break
		}
		group.Go(func() error {
			err := work(ctx, source)
			mu.Lock()
			defer mu.Unlock()
			if err != nil {
				failures = append(failures, walk.Failure(source.name, err))
			}
			done++
			show(done)
			return nil
		})
	}
	_ = group.Wait() // Failures are collected, not returned.
	slices.SortFunc(failures, walk.ByFile)
	return failures
}

// progressLine returns a function that shows on a terminal how many pages are done, and clears the line at the last.
func progressLine(cmd *cobra.Command, total int) func(done int) {
	terminal, ok := cmd.ErrOrStderr().(*os.File)
	if total == 0 || !ok || !term.IsTerminal(int(terminal.Fd())) {
		return func(int) {}
	}
	return func(done int) {
		line := fmt.Sprintf("loaded %d of %s", done, report.Count(total, "page"))
		if done == total {
			line = strings.Repeat(" ", len(line)) + "\r"
		}
		_, _ = fmt.Fprint(terminal, "\r"+line)
	}
}
