package main

import (
	"runtime"
	"runtime/debug"

	"github.com/spf13/cobra"
)

// The garbage collector's pace, as GOGC gives it.
const (
	// Nearly all that is read for the first frame is kept, so collecting only delays it.
	whileStarting = -1
	// A workbench stays open all day, often on a shared server, and each write of
	// the draft leaves garbage.
	whileOpen = 50
	// A queue is a few large strings, so collecting often costs little.
	whileQueueing = 30
)

func (a *app) paceCollector(percent int) {
	if a.getenv("GOGC") == "" {
		debug.SetGCPercent(percent)
	}
}

// headroom is about the garbage that an audit of a usual survey leaves.
const headroom = 16 << 20

// brief marks a command that does one job and exits. It holds a block that is
// never touched, which the collector counts as live, so that a small job is
// seldom interrupted. A slower pace would multiply a large job's memory.
func brief(cmd *cobra.Command) *cobra.Command {
	var ballast []byte
	cmd.PersistentPreRun = func(*cobra.Command, []string) { ballast = make([]byte, headroom) }
	cmd.PersistentPostRun = func(*cobra.Command, []string) { runtime.KeepAlive(ballast) }
	return cmd
}

// spareThreads keeps keys from waiting their turn behind an audit and the
// collector on a small machine: Go shares a busy thread in slices of 10 ms,
// while the system runs a thread that wakes at once.
func (a *app) spareThreads() {
	const fewest = 6
	if a.getenv("GOMAXPROCS") == "" && runtime.GOMAXPROCS(0) < fewest {
		runtime.GOMAXPROCS(fewest)
	}
}
