package atomicfile

import (
	"errors"
	"io/fs"
	"os"

	"golang.org/x/sys/windows"
)

func writable(path string) bool {
	info, err := os.Stat(path)
	return err != nil || info.Mode()&0o200 != 0
}

func diskFull(err error) bool {
	return errors.Is(err, windows.ERROR_DISK_FULL) || errors.Is(err, windows.ERROR_HANDLE_DISK_FULL)
}

// takeOwner has nothing to do: a new file inherits access from its folder.
func takeOwner(*os.File, fs.FileInfo) bool { return true }

// probe reports whether a process runs. The lock format has no start identity
// for Windows.
func probe(pid int) (identity string, alive bool) {
	h, err := windows.OpenProcess(windows.SYNCHRONIZE, false, uint32(pid))
	if err != nil {
		return "", errors.Is(err, windows.ERROR_ACCESS_DENIED)
	}
	defer windows.CloseHandle(h) //nolint:errcheck // nothing was written
	event, err := windows.WaitForSingleObject(h, 0)
	return "", err != nil || event != windows.WAIT_OBJECT_0
}
