package main

import (
	"errors"
	"fmt"
	"net/url"
	"os/exec"
	"runtime"
)

// openURL shows a web page in the desktop's browser. The link may have come
// from a server, so nothing but a web address is handed on.
func (a *app) openURL(link string) error {
	u, err := url.Parse(link)
	if err != nil || u.Scheme != "http" && u.Scheme != "https" {
		return fmt.Errorf("%q is not a web address", link)
	}
	var cmd *exec.Cmd
	switch {
	case runtime.GOOS == "windows":
		cmd = exec.Command("rundll32", "url.dll,FileProtocolHandler", u.String())
	case runtime.GOOS == "darwin":
		cmd = exec.Command("open", u.String())
	case a.getenv("DISPLAY") == "" && a.getenv("WAYLAND_DISPLAY") == "":
		return errors.New("this machine has no desktop to open a browser on; copy the link instead")
	default:
		cmd = exec.Command("xdg-open", u.String())
	}
	if err := cmd.Run(); err != nil {
		return fmt.Errorf("open a browser: %w; copy the link instead", err)
	}
	return nil
}
