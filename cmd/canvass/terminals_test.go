//go:build linux

package main

import (
	"fmt"
	"math/rand/v2"
	"net"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"strings"
	"testing"

	"canvass/survey/testenv"
	"canvass/tui/termtest"
)

// editWideText types wide and combining characters in the Code tab.
func editWideText(term *termtest.Terminal) {
	term.WaitFor("Why coffee", "0 unreviewed")
	term.Type("/Why\ri茶と e\u0301 ")
	term.WaitFor("茶と", "Why coffee", "9:17 │")
}

func TestTheWorkbenchInsideTmux(t *testing.T) {
	d := newDesk(t, smallProgram)
	tmux := []string{testenv.Program(t, "tmux"), "-f", os.DevNull, "-S", filepath.Join(t.TempDir(), "s")}
	t.Cleanup(func() { _ = exec.Command(tmux[0], append(tmux[1:], "kill-server")...).Run() }) // it ends with canvass, unless the test failed
	term := termtest.Start(t, termtest.Options{Width: 80, Height: 24, Dir: d.dir, Env: d.env}, tmux[0], append(tmux[1:], "new", binary(t))...)
	editWideText(term)
	term.Shot("tmux")
	saveByKeys(term)
	term.Press("esc", "q")
	term.Wait()
	wantText(t, d.read(programName), strings.Replace(smallProgram, "Why", "茶と e\u0301 Why", 1))
}

// startSSHD serves SSH on loopback to one new key, and returns the client's arguments.
func startSSHD(t *testing.T) []string {
	t.Helper()
	sshd, keys := testenv.Program(t, "/usr/sbin/sshd"), t.TempDir()
	key := filepath.Join(keys, "key")
	if out, err := exec.Command(testenv.Program(t, "ssh-keygen"), "-q", "-t", "ed25519", "-N", "", "-f", key).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	me, err := user.Current()
	if err != nil {
		t.Fatal(err)
	}
	if _, err := os.Stat("/run/sshd"); err != nil && me.Uid == "0" {
		testenv.Missing(t, "/run/sshd, which sshd needs when it runs as root")
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	served := make(chan struct{})
	t.Cleanup(func() { _ = listener.Close(); <-served })
	go func() {
		defer close(served)
		conn, err := listener.Accept()
		if err != nil {
			return
		}
		defer conn.Close()
		socket, _ := conn.(*net.TCPConn).File()
		defer socket.Close()
		server := exec.CommandContext(t.Context(), sshd, "-i", "-f", os.DevNull, "-h", key, "-o", "AuthorizedKeysFile="+key+".pub", "-o", "StrictModes=no")
		server.Stdin, server.Stdout = socket, socket
		_ = server.Run() // it ends with the connection
	}()
	return []string{
		"-t", "-F", os.DevNull, "-i", key, "-o", "StrictHostKeyChecking=no", "-o", "UserKnownHostsFile=" + filepath.Join(keys, "hosts"),
		"-o", "BatchMode=yes", "-o", "IdentitiesOnly=yes", "-p", fmt.Sprint(listener.Addr().(*net.TCPAddr).Port), me.Username + "@127.0.0.1",
	}
}

func TestALostSSHConnectionLosesNoTyping(t *testing.T) {
	d := newDesk(t, smallProgram)
	command := fmt.Sprintf("cd %q && exec env %q %q", d.dir, d.env[0], binary(t))
	term := termtest.Start(t, termtest.Options{}, testenv.Program(t, "ssh"), append(startSSHD(t), command)...)
	editWideText(term)
	term.Shot("ssh")
	term.Kill()
	d.open(termtest.Options{}).WaitFor("茶と", "1 unreviewed")
}

func TestRandomKeysNeverEndTheWorkbench(t *testing.T) {
	keys := strings.Fields("1 2 3 4 5 6 7 tab z ? : esc esc esc enter enter space up down left right pgdown j k G " +
		"a b d f i l n p r s t u v w x A D F H L P T V ] [ / backspace ctrl+r ctrl+s O")
	random := rand.New(rand.NewPCG(1, 2))
	term := demoDesk(t).open(termtest.Options{}, "-q", demoQuestionnaire)
	term.WaitFor("questions paired")
	for range 40 {
		for range 40 {
			term.Press(keys[random.IntN(len(keys))])
		}
		term.Resize(30+random.IntN(130), 8+random.IntN(40))
		term.Press("esc", "esc", "esc", "esc", "5", "esc", "?")
		term.WaitFor(" Keys ")
		term.Press("esc")
		term.WaitGone(" Keys ")
	}
}

// TestPictureOfTheWorkbench makes the README's picture when CANVASS_SHOTS names a folder.
func TestPictureOfTheWorkbench(t *testing.T) {
	term := demoDesk(t).open(termtest.Options{Width: 140, Height: 36, Env: []string{"COLORTERM=truecolor"}}, "-q", demoQuestionnaire)
	term.WaitFor("questions paired")
	term.Press("]", "f", "]", "f", "]")
	term.WaitFor("2 unreviewed", "Example respondent", "75:1")
	term.Press("5", "[", "[")
	term.WaitFor("hunk 1 of 2", "hunk 2 of 2", "a accept · d discard")
	term.Shot("workbench")
}
