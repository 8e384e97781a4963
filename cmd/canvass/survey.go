package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"canvass/agent/local"
	"canvass/session/api"
	"canvass/session/api/client"
	"canvass/session/store"
	"canvass/session/workbench"
)

// access says whether a command may write beside a local survey, and to its draft.
type access bool

const (
	readOnly  access = true
	readWrite access = false
)

// openSurvey is a SURVEY argument with its backend. Close it when done.
type openSurvey struct {
	api.Backend
	bench workbench.Options
	local *local.Backend // nil for a remote survey
}

// open is the one place that turns a SURVEY argument into a backend. An empty
// argument is the current folder.
func (a *app) open(ctx context.Context, arg string, mode access) (*openSurvey, error) {
	if client.IsURL(arg) {
		return a.openRemote(ctx, arg, mode)
	}
	path, err := findProgram(cmp.Or(arg, "."))
	if err != nil {
		return nil, err
	}
	opts := a.backendOptions()
	opts.ReadOnly = mode == readOnly
	b, err := local.Open(path, opts)
	if err != nil {
		return nil, err
	}
	s := &openSurvey{Backend: b, local: b}
	s.bench = workbench.Options{Backend: b, Drafts: b.Store().Drafts(), Name: filepath.Base(path), Actor: a.actor(), ReadOnly: opts.ReadOnly}
	s.bench.Reading = opts.Questionnaire
	if dir, err := a.stateDir("rescued", b.Store().Program()); err == nil {
		s.bench.Rescue = store.DraftsIn(dir)
	}
	if mode == readWrite && b.Store().Docs().InMemory() {
		s.bench.Notices = []string{"This folder is read-only. You can audit and edit, but Save will fail, and decisions and chats last only until you quit."}
	}
	return s, nil
}

// backendOptions is how the embedded backend is set up, here and in serve.
func (a *app) backendOptions() local.Options {
	return local.Options{
		Questionnaire: a.questionnaireOptions(), Model: a.model, ModelCache: cacheDir("model"), Upstream: a.upstream(),
		Browser: a.browserConfig, Screenshots: cacheDir("screenshots"),
	}
}

func findProgram(arg string) (string, error) {
	info, err := os.Stat(arg)
	if errors.Is(err, fs.ErrNotExist) {
		return "", fmt.Errorf("%s does not exist", arg)
	} else if err != nil {
		return "", err
	}
	if contentType, kind := api.TypeByName(arg); !info.IsDir() && kind != api.TextFile && strings.HasPrefix(contentType, "application/") {
		return "", fmt.Errorf("%s is not a program; if it is the questionnaire, name it after the program with -q", arg)
	} else if !info.IsDir() {
		return arg, nil
	}
	path := filepath.Join(arg, local.ProgramName)
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		return "", fmt.Errorf("the folder %s has no %s; name the program's file, or try: canvass demo", arg, local.ProgramName)
	}
	return path, nil
}

// actor is the name under which the user's decisions are recorded.
func (a *app) actor() string { return cmp.Or(a.getenv("USER"), a.getenv("USERNAME"), "reviewer") }

// stateDir returns a folder of one survey's own in the user's state folder.
func (a *app) stateDir(kind, surveyKey string) (string, error) {
	base := cmp.Or(a.getenv("XDG_STATE_HOME"), a.getenv("LOCALAPPDATA"))
	if !filepath.IsAbs(base) {
		home, err := os.UserHomeDir()
		if err != nil {
			return "", fmt.Errorf("find the state folder: %w", err)
		}
		base = filepath.Join(home, ".local", "state")
	}
	return filepath.Join(base, "canvass", kind, api.DigestText(surveyKey)[:32]), nil
}

// Close stops the embedded backend's runs.
func (s *openSurvey) Close() {
	if s.local != nil {
		s.local.Close()
	}
}

// workbench opens the survey's buffer and draft. Close it before the survey.
func (s *openSurvey) workbench(ctx context.Context) (*workbench.Workbench, error) {
	return workbench.Open(ctx, s.bench)
}

// withWorkbench runs a command's work on a survey's workbench, closes both, and
// prints what the workbench had to say.
func (a *app) withWorkbench(ctx context.Context, arg string, mode access, work func(*openSurvey, *workbench.Workbench) error) error {
	s, err := a.open(ctx, arg, mode)
	if err != nil {
		return err
	}
	defer s.Close()
	w, err := s.workbench(ctx)
	if err != nil {
		return err
	}
	a.printNotices(w)
	err = work(s, w)
	closeErr := w.Close()
	a.printNotices(w)
	if closeErr != nil && (err == nil || errors.Is(err, errFaults)) {
		return closeErr
	}
	return err
}

func (a *app) printNotices(w *workbench.Workbench) {
	for _, notice := range w.Notices() {
		a.notef("%s\n", notice)
	}
}

// text returns the tip's text, or the buffer for --draft.
func (s *openSurvey) text(ctx context.Context, draft bool) (string, error) {
	if !draft {
		tip, err := s.Tip(ctx)
		return tip.Text, err
	}
	opts := s.bench
	opts.ReadOnly = true
	w, err := workbench.Open(ctx, opts)
	if err != nil {
		return "", err
	}
	return w.Document().Snapshot().New.String(), w.Close()
}

// setQuestionnaire acts on -q, if it was given. A local survey that was opened
// readOnly has the questionnaire for this command only.
func (s *openSurvey) setQuestionnaire(ctx context.Context, path string) error {
	if path == "" {
		return nil
	}
	data, err := workbench.ReadFile(path)
	if err == nil {
		_, err = s.UploadQuestionnaire(ctx, filepath.Base(path), data)
	}
	return err
}

func questionnaireFlag(cmd *cobra.Command, path *string) {
	cmd.Flags().StringVarP(path, "questionnaire", "q", "", "the questionnaire `FILE` (default: the one last set)")
}

func draftFlag(cmd *cobra.Command, on *bool) {
	cmd.Flags().BoolVar(on, "draft", false, "read the unsaved buffer instead of the saved program")
}
