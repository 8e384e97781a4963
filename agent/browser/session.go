package browser

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"slices"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"

	"canvass/survey"
	"canvass/survey/scenario"
)

// Session is one interview in a browser. It is for one goroutine.
//
// An item's Label is the name that the page gives it, and an option's Label is
// its wording. An end that the page does not tell apart is survey.Ended.
type Session struct {
	tab
	start Target

	text      string // of the page last read, if it has no question
	submitted string // text, as it was at the last Next
	repeats   int    // how often Next has brought that text back
}

var _ survey.Interview = (*Session)(nil)

func newSession(t Target) *Session {
	s := &Session{start: t}
	s.guard.start, _ = url.Parse(t.URL) // Check has parsed it
	s.changed = make(chan struct{})
	return s
}

func (s *Session) begin(ctx context.Context) error {
	var result page.NavigateResult
	err := s.do(ctx, func(ctx context.Context) (err error) {
		result, err = cdp.Call(ctx, s.target, page.Navigate, page.NavigateParams{URL: s.start.URL})
		return err
	})
	switch state, _ := s.load(); {
	case err != nil:
	case state.leftFor != "":
		err = fmt.Errorf("the link redirects to %s, which is another origin; give the address of the survey itself", state.leftFor)
	case result.ErrorText != "":
		err = errors.New(result.ErrorText)
	default:
		if err = s.await(ctx, 1); err == nil {
			_, err = s.Page(ctx)
		}
	}
	if err != nil {
		return fmt.Errorf("open the survey at %s: %w", s.guard.start.Host, err)
	}
	return nil
}

// shown is what the page script reads.
type shown struct {
	survey.Page
	Status int // of the HTTP response; 0 when there was none
	Login  bool
	Again  bool // the page is on its way to another
}

// Page returns what the respondent sees now. Leaving the survey's origin is an end.
func (s *Session) Page(ctx context.Context) (survey.Page, error) {
	p, err := s.read(ctx)
	switch state, _ := s.load(); {
	case err != nil:
		return survey.Page{}, err
	case state.leftFor != "" && p.End == survey.NotEnded:
		return survey.Page{End: survey.Ended, Reason: "The survey sends the respondent on to " + state.leftFor + ", which was not followed."}, nil
	case p.Status >= 400:
		return survey.Page{}, fmt.Errorf("the survey's server answered with status %d: %.200s", p.Status, p.Reason)
	case p.Status == 0:
		return survey.Page{}, errors.New("the survey's server could not be reached")
	case p.Login:
		return survey.Page{}, errors.New("the survey asks for a login; give a link that a respondent can open")
	}
	if s.text = ""; !slices.ContainsFunc(p.Items, func(item survey.Item) bool { return item.Type != survey.Unstated }) {
		s.text = fmt.Sprint(p.Items)
	}
	return p.Page, nil
}

// read reads the page, after any that only pass the respondent on.
func (s *Session) read(ctx context.Context) (shown, error) {
	const maxRedirects = 20
	for range maxRedirects {
		if err := s.await(ctx, 0); err != nil {
			return shown{}, err
		}
		var p shown
		state, _ := s.load()
		if err := s.run(ctx, &p, "page", state.leftFor != ""); !p.Again && !errors.Is(err, errReplaced) {
			return p, err
		}
	}
	return shown{}, errors.New("the page keeps passing the respondent on to another")
}

// Answer fills in one question of the page, and clears what the answer leaves out.
func (s *Session) Answer(ctx context.Context, label string, answer survey.Answer) error {
	var held bool
	err := s.run(ctx, &held, "answer", label, append(survey.Answer{}, answer...))
	if err == nil && !held {
		return fmt.Errorf("%s: %w", label, scenario.ErrPrevented)
	}
	return err
}

// Next presses the page's own button and waits for what comes of it.
func (s *Session) Next(ctx context.Context) error {
	// A page that seems to hold only text, yet keeps coming back, wants an answer that cannot be seen.
	const maxRepeats = 4
	if s.repeats++; s.text == "" || s.text != s.submitted {
		s.submitted, s.repeats = s.text, 0
	}
	if s.repeats >= maxRepeats {
		s.repeats = 0
		return errors.New("the page does not go on, and shows no question that can be read")
	}
	return s.act(ctx, "next")
}

// act calls a script that reports whether it set off a navigation, and waits that out.
func (s *Session) act(ctx context.Context, function string, args ...any) error {
	before, _ := s.load()
	if before.leftFor != "" {
		return errors.New("the interview has ended")
	}
	var navigates bool
	err := s.run(ctx, &navigates, function, args...)
	if navigates || errors.Is(err, errReplaced) {
		return s.await(ctx, before.settled+1)
	}
	return err
}

// Control is something on the page that can be clicked or typed into.
type Control struct {
	Ref   int    `json:"ref"`
	Kind  string `json:"kind"`
	Text  string `json:"text"`
	State string `json:"state,omitempty"` // what it holds, or "checked"
}

// Controls lists the page's controls, for a widget that Answer cannot work.
// Their Refs hold until the next call.
func (s *Session) Controls(ctx context.Context) (controls []Control, err error) {
	err = s.run(ctx, &controls, "controls")
	return controls, err
}

// Work types text into a control or, when text is "", clicks it.
func (s *Session) Work(ctx context.Context, ref int, text string) error {
	return s.act(ctx, "work", ref, text)
}
