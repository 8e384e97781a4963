package atomicfile

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"testing"
	"time"
)

func aged(t *testing.T, path, text string, age time.Duration) {
	t.Helper()
	must(t, os.WriteFile(path, []byte(text), 0o600))
	must(t, os.Chtimes(path, time.Time{}, time.Now().Add(-age)))
}

// attempt tries for the lock, but does not wait.
func attempt(t *testing.T, path string) (*Lock, error) {
	t.Helper()
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	return Acquire(ctx, path)
}

func TestStaleLocks(t *testing.T) {
	ended := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^$")
	must(t, ended.Run())
	dead, me := ended.Process.Pid, self()
	record := func(pid int, identity, host string) string {
		data, err := json.Marshal(holder{PID: pid, StartIdentity: identity, Token: "t", Host: host})
		must(t, err)
		return string(data)
	}
	const young, old = -time.Minute, 31 * time.Second
	for _, c := range []struct {
		name, content string
		age           time.Duration
		broken        bool
	}{
		{"blank and new", "", young, false},
		{"blank after a second", " \n", 2 * time.Second, true},
		{"not JSON", "x", 2 * time.Second, false},
		{"not JSON and old", "x", old, true},
		{"no pid", `{"pid":"7"}`, young, false},
		{"no pid and old", `{"pid":"7"}`, old, true},
		{"dead holder", record(dead, "", me.Host), young, true},
		{"dead holder that names no host", record(dead, "", ""), young, true},
		{"the same live process, however old", record(me.PID, me.StartIdentity, me.Host), time.Hour, me.StartIdentity == ""},
		{"a live peer, however old", record(me.PID, me.StartIdentity, ""), time.Hour, me.StartIdentity == ""},
		{"live pid without identity", record(me.PID, "", me.Host), young, false},
		{"live pid without identity, and old", record(me.PID, "", me.Host), old, true},
		{"reused pid", record(me.PID, "linux-starttime:0", me.Host), young, false},
		{"reused pid, and old", record(me.PID, "linux-starttime:0", me.Host), old, true},
		{"another host's pid says nothing", record(dead, "", "elsewhere"), young, false},
		{"another host, and old", record(me.PID, me.StartIdentity, "elsewhere"), old, true},
	} {
		t.Run(c.name, func(t *testing.T) {
			path := fileWith(t, "old")
			aged(t, path+".lock", c.content, c.age)
			l, err := attempt(t, path)
			if (err == nil) != c.broken {
				t.Fatalf("got %v; want the lock broken: %v", err, c.broken)
			}
			if !c.broken {
				holds(t, path+".lock", c.content, 2)
				return
			}
			l.Release()
			holds(t, path, "old", 1)
		})
	}
}

func TestBreakersTakeTurns(t *testing.T) {
	path := fileWith(t, "old")
	aged(t, path+".lock", "", time.Hour)
	aged(t, path+".lock.break", "", -time.Minute)
	if _, err := attempt(t, path); err == nil {
		t.Fatal("the lock was broken during another breaker's turn")
	}
	aged(t, path+".lock.break", "", 6*time.Second)
	l, err := Acquire(t.Context(), path)
	must(t, err)
	l.Release()
	holds(t, path, "old", 1)
}

func TestAWriterWhoseLockWasBrokenWritesNothing(t *testing.T) {
	path := fileWith(t, "old")
	l, err := Acquire(t.Context(), path)
	must(t, err)
	aged(t, path+".lock", "theirs", 0)
	if err := l.Write(Options{}, []byte("new")); !errors.Is(err, ErrLockLost) {
		t.Errorf("got %v", err)
	}
	l.Release()
	holds(t, path, "old", 2)
	holds(t, path+".lock", "theirs", 2)
}

func TestOnlyThisFilesOrphansAreRemoved(t *testing.T) {
	const id = "3f0c1a52-7b1d-4c8e-9a44-0d5e6f7a8b90"
	path := fileWith(t, "old")
	kept := []string{".tmp", ".x." + id + ".tmp", ".12.short.tmp", ".other.12." + id + ".tmp"}
	for _, suffix := range append(kept, ".12."+id+".tmp") {
		aged(t, path+suffix, "half", 0)
	}
	l, err := Acquire(t.Context(), path)
	must(t, err)
	l.Release()
	for _, suffix := range kept {
		holds(t, path+suffix, "half", 1+len(kept))
	}
}
