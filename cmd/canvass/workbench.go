package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"

	"github.com/spf13/cobra"

	"canvass/session"
	"canvass/session/api/client"
	"canvass/session/workbench"
	"canvass/tui"
)

// screenSettings is the [screen] table of the settings file.
type screenSettings struct {
	Theme   string `toml:"theme"`
	ASCII   bool   `toml:"ascii"`
	NoMouse bool   `toml:"no_mouse"`
}

type workbenchOptions struct {
	survey, questionnaire, session string
	screen                         screenSettings
}

func workbenchCommand(a *app) *cobra.Command {
	var o workbenchOptions
	cmd := &cobra.Command{
		Use:   "canvass [SURVEY]",
		Short: "Check a programmed survey against its questionnaire",
		Long: "Opens the workbench, in which you audit a survey, fix it, review each change and save.\n" +
			"SURVEY is a program file, a folder holding survey.xml, or a survey's URL; by default, this folder.",
		Example: "  canvass demo\n  canvass survey.xml -q questionnaire.docx",
		Args:    oneSurvey,
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) > 0 {
				o.survey = args[0]
			}
			return a.runWorkbench(cmd.Context(), o)
		},
	}
	questionnaireFlag(cmd, &o.questionnaire)
	cmd.Flags().StringVar(&o.session, "session", "", "show the queue of this session `FILE`")
	cmd.Flags().StringVar(&o.screen.Theme, "theme", "", "`dark` or light (default: ask the terminal)")
	cmd.Flags().BoolVar(&o.screen.ASCII, "ascii", false, "draw borders and signs in ASCII")
	cmd.Flags().BoolVar(&o.screen.NoMouse, "no-mouse", false, "leave the mouse to the terminal, for selecting text")
	return cmd
}

// oneSurvey explains the two usual causes of a second argument.
func oneSurvey(_ *cobra.Command, args []string) error {
	if len(args) <= 1 {
		return nil
	}
	if _, err := os.Stat(args[0]); err != nil && !client.IsURL(args[0]) {
		return fmt.Errorf("%s is neither a command nor a file; canvass --help lists the commands", args[0])
	}
	return fmt.Errorf("the workbench opens one survey; if %s is its questionnaire, put -q before it", args[1])
}

func (a *app) runWorkbench(ctx context.Context, o workbenchOptions) (err error) {
	if !a.isTerminal(a.stdin) || !a.isTerminal(a.stdout) {
		return errors.New("the workbench needs a terminal; without one, use `canvass audit` and `canvass draft`, or see `canvass --help`")
	}
	terminal, err := a.terminal(o.screen)
	if err != nil {
		return err
	}
	if _, err := os.Stat(o.questionnaire); o.questionnaire != "" && err != nil {
		return err
	}
	shown := tui.Options{OnAudit: o.session != "" || o.questionnaire != "", Editor: a.editor()}
	if o.session != "" {
		if shown.Review, err = session.OpenReview(o.session, a.actor()); err != nil {
			return err
		}
		defer func() { err = errors.Join(err, shown.Review.Close()) }()
	}
	if o.survey == "" && o.session != "" && o.questionnaire == "" {
		return tui.Start(ctx, terminal).Show(shown)
	}
	if o.survey, err = a.pickSurvey(ctx, terminal, o.survey); errors.Is(err, tui.ErrNonePicked) {
		return nil
	} else if err != nil {
		return err
	}
	return a.showSurvey(ctx, o, terminal, shown)
}

// showSurvey opens a survey and shows it. Its notices are left for the screen.
func (a *app) showSurvey(ctx context.Context, o workbenchOptions, terminal tui.Terminal, shown tui.Options) error {
	progress := make(chan string, 1)
	a.screenProgress, shown.Progress = progress, progress
	s, err := a.open(ctx, o.survey, readWrite)
	if err != nil {
		return err
	}
	defer s.Close()
	shown.Folder, shown.Reading, shown.OpenURL, shown.Browse = ".", s.bench.Reading, a.openURL, a.browse

	// A local survey is read while the screen starts. A server may be slow to
	// answer, and until it does Ctrl+C should work as usual.
	screen := sync.OnceValue(func() *tui.Screen { return tui.Start(ctx, terminal) })
	if s.local != nil {
		a.paceCollector(whileStarting)
		defer screen().Close()
		shown.Folder = filepath.Dir(s.local.Store().Program())
	}
	w, err := s.workbench(ctx)
	if err != nil {
		return err
	}
	if !shown.OnAudit && w.State().Connection != workbench.Offline {
		_, err := s.Questionnaire(ctx)
		shown.OnAudit = err == nil
	}
	shown.Workbench, shown.Started = w, func() {
		a.onScreen.Store(true)
		a.paceCollector(whileOpen)
		a.spareThreads()
		w.Start(o.questionnaire)
	}
	err = errors.Join(screen().Show(shown), w.Close())
	a.printNotices(w)
	if state := w.State(); err == nil && w.Document().Snapshot().New.String() != state.Tip.Text {
		a.notef("%s has unsaved changes. They are kept in the draft, and will be there when you open it again.\n", state.Name)
	}
	return err
}

// editor returns the user's command for editing a file.
func (a *app) editor() string {
	fallback := "vi"
	if runtime.GOOS == "windows" {
		fallback = "notepad"
	}
	return cmp.Or(strings.TrimSpace(a.getenv("VISUAL")), strings.TrimSpace(a.getenv("EDITOR")), fallback)
}

// terminal describes the user's terminal: flags first, then the environment, then the settings.
func (a *app) terminal(flags screenSettings) (tui.Terminal, error) {
	s, err := a.settings()
	if err != nil {
		return tui.Terminal{}, err
	}
	t := tui.Terminal{
		In: a.stdin, Out: a.stdout, Environ: os.Environ(),
		Theme:   cmp.Or(flags.Theme, a.getenv("CANVASS_THEME"), s.Screen.Theme),
		ASCII:   flags.ASCII || s.Screen.ASCII,
		NoMouse: flags.NoMouse || s.Screen.NoMouse,
	}
	if t.Theme != "" && t.Theme != "dark" && t.Theme != "light" {
		return t, fmt.Errorf("the theme is %q; it can be dark or light", t.Theme)
	}
	return t, nil
}
