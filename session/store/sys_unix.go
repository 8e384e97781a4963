//go:build unix

package store

import (
	"io/fs"
	"os"
	"syscall"

	"golang.org/x/sys/unix"
)

func writable(dir string) bool { return unix.Access(dir, unix.W_OK) == nil }

// shareLike opens a new folder to those who can read the model file. Where the
// system refuses, the folder stays its owner's alone.
func shareLike(dir string, model fs.FileInfo) {
	mode := model.Mode().Perm() & 0o066
	if stat, ok := model.Sys().(*syscall.Stat_t); !ok || os.Chown(dir, -1, int(stat.Gid)) != nil {
		mode = mode&0o006<<3 | mode&0o006
	}
	_ = os.Chmod(dir, 0o700|mode|mode&0o044>>2)
}
