//go:build unix

package atomicfile

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"runtime"
	"strconv"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"
)

func writable(path string) bool {
	return !errors.Is(unix.Access(path, unix.W_OK), unix.EACCES)
}

func diskFull(err error) bool {
	return errors.Is(err, unix.ENOSPC) || errors.Is(err, unix.EDQUOT)
}

// takeOwner gives f the owner and group of model, and reports whether it now
// has the group. Only root can give a file away.
func takeOwner(f *os.File, model fs.FileInfo) bool {
	st, ok := model.Sys().(*syscall.Stat_t)
	if !ok || f.Chown(int(st.Uid), int(st.Gid)) == nil {
		return true
	}
	return f.Chown(-1, int(st.Gid)) == nil
}

// probe reports whether a process runs, and what tells it from a later process
// with the same id. The identity is empty if it cannot be read.
func probe(pid int) (identity string, alive bool) {
	if err := unix.Kill(pid, 0); err != nil && !errors.Is(err, unix.EPERM) {
		return "", false
	}
	if runtime.GOOS != "linux" {
		return psIdentity(pid), true
	}
	data, err := os.ReadFile("/proc/" + strconv.Itoa(pid) + "/stat")
	if err != nil {
		return "", true
	}
	// Field 2, the command, may hold spaces and brackets; field 3 follows it.
	stat := string(data)
	fields := strings.Fields(stat[strings.LastIndexByte(stat, ')')+1:])
	const state, startTime = 0, 22 - 3
	if len(fields) <= startTime {
		return "", true
	}
	return "linux-starttime:" + fields[startTime], fields[state] != "Z"
}

func psIdentity(pid int) string {
	ps := exec.CommandContext(context.Background(), "ps", "-o", "lstart=", "-p", strconv.Itoa(pid))
	ps.Env = append(os.Environ(), "LC_ALL=C", "TZ=UTC")
	out, err := ps.Output()
	if err != nil {
		return ""
	}
	return "ps-lstart:" + strings.Join(strings.Fields(string(out)), " ")
}
