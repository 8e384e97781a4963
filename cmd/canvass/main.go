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
	a := newApp(os.Stdin, os.Stdout, os.Stderr, os.Getenv)
	ctx := a.untilSignalled()
	err := rootCommand(a).ExecuteContext(ctx)
	if lost := a.outputErr.Load(); lost != nil && (err == nil || errors.Is(err, errFaults)) {
		err = *lost
	}
	switch {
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

// untilSignalled returns a context that ends when the process is told to stop.
func (a *app) untilSignalled() context.Context {
	ctx, stop := context.WithCancel(context.Background())
	signals := make(chan os.Signal, 2)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	go func() {
		defer stop()
		// The screen takes Ctrl+C as a key, so an interrupt then is meant for the
		// user's editor, and quitting would lose what they are writing in it.
		for s := range signals {
			if s != os.Interrupt || !a.onScreen.Load() {
				break
			}
		}
		// One more ends even a command that waits where it cannot be told, as on a pipe.
		signal.Reset(os.Interrupt)
	}()
	return ctx
}
