package upstream

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"

	"canvass/session/atomicfile"
)

// Link ties a program on disk to a project.
type Link struct {
	Integration string `json:"integration,omitempty"`
	Project     string `json:"project,omitempty"`
	PreviewURL  string `json:"preview_url,omitempty"`
	// Seen holds, by a file's path in the project, the fingerprints of what
	// canvass last pulled or pushed. Anything else there is someone's edit.
	Seen map[string][]string `json:"seen,omitempty"`
	Test Test                `json:"test,omitzero"`
}

// Linked reports whether the link names a project.
func (l Link) Linked() bool { return l.Integration != "" && l.Project != "" }

// Test is what came of the last start of a preview.
type Test struct {
	Revision int    `json:"revision"`
	Task     string `json:"task,omitempty"` // a ConfirmIt launch
	URL      string `json:"url,omitempty"`
	Failure  string `json:"failure,omitempty"`
}

// Links is the path of the user's file of links, by program. It is kept with the
// settings, because a survey's folder may have come from anyone, and a link
// says where Save sends the program.
type Links string

// Of returns the link of the program at an absolute path, by whichever symbolic
// links that reaches it.
func (l Links) Of(program string) (Link, error) {
	all, err := l.read()
	return all[atomicfile.Resolve(program)], err
}

func (l Links) read() (map[string]Link, error) {
	all := map[string]Link{}
	data, err := os.ReadFile(string(l))
	if l == "" || errors.Is(err, fs.ErrNotExist) {
		return all, nil
	} else if err == nil {
		err = json.Unmarshal(data, &all)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot read the platform links in %s: %w", l, err)
	}
	if all == nil {
		all = map[string]Link{}
	}
	return all, nil
}

// Update changes a program's link.
func (l Links) Update(ctx context.Context, program string, change func(*Link)) error {
	if l == "" {
		return errors.New("there is no config folder in which to keep the link")
	}
	if err := os.MkdirAll(filepath.Dir(string(l)), 0o700); err != nil {
		return fmt.Errorf("keep the link: %w", err)
	}
	lock, err := atomicfile.Acquire(ctx, string(l))
	if err != nil {
		return err
	}
	defer lock.Release()
	all, err := l.read()
	if err != nil {
		return err
	}
	program = atomicfile.Resolve(program)
	link := all[program]
	change(&link)
	if all[program] = link; reflect.ValueOf(link).IsZero() {
		delete(all, program)
	}
	data, err := json.MarshalIndent(all, "", "  ")
	if err != nil {
		return err
	}
	return lock.Write(atomicfile.Options{Private: true}, data)
}
