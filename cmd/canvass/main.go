// Canvass is a terminal workbench for checking a programmed survey against its
// questionnaire. This package holds flags, settings, output and wiring, and is
// the only place that chooses a backend.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"canvass/survey/textfile"
)

// The exit statuses.
const (
	exitClean  = 0
	exitFaults = 1
	exitFailed = 2
)

// errFaults ends a command that did its job and has printed open findings, or
// scenarios that did not pass.
var errFaults = errors.New("faults were found")

func main() { os.Exit(run()) }

func run() int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	// A second Ctrl+C ends even a command that waits where it cannot be told, as on a pipe.
	context.AfterFunc(ctx, func() { signal.Reset(os.Interrupt) })
	a := newApp(os.Stdin, os.Stdout, os.Stderr, os.Getenv)
	switch err := rootCommand(a).ExecuteContext(ctx); {
	case err == nil:
		return exitClean
	case errors.Is(err, errFaults):
		return exitFaults
	case ctx.Err() != nil && errors.Is(err, context.Canceled):
		fmt.Fprintln(a.stderr, "canvass: stopped")
		return exitFailed
	default:
		fmt.Fprintln(a.stderr, "canvass:", textfile.Printable(err.Error()))
		return exitFailed
	}
}
