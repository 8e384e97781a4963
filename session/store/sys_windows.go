package store

import "io/fs"

// writable cannot be told on Windows without trying; a write reports the cause.
func writable(string) bool { return true }

// shareLike has nothing to do: a new folder inherits its parent's access list.
func shareLike(string, fs.FileInfo) {}
