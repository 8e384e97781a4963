package main

import (
	"cmp"
	"context"
	"errors"

	"canvass/agent/browser"
	"canvass/survey"
)

// browserSettings is the [browser] table.
type browserSettings struct {
	// Use is a Chromium program, or hostedBrowser.
	Use                string `toml:"use"`
	CDPURL             string `toml:"cdp_url"`
	BrowserbaseProject string `toml:"browserbase_project"`
	Parallel           int    `toml:"parallel"`
}

// hostedBrowser asks for Browserbase. A key alone is not consent to use it.
const hostedBrowser = "browserbase"

func (a *app) browserConfig() (browser.Config, error) {
	all, err := a.settings()
	s := all.Browser
	config := browser.Config{Parallel: s.Parallel}
	// A choice made in the environment replaces the settings' choice whole.
	if use, cdpURL := a.getenv("CANVASS_BROWSER"), a.getenv("CANVASS_CDP_URL"); use != "" || cdpURL != "" {
		s.Use, s.CDPURL = use, cdpURL
	}
	if s.Use != hostedBrowser {
		config.Chromium, config.CDPURL = s.Use, s.CDPURL
		return config, err
	}
	config.Browserbase = browser.Browserbase{
		Key:     a.getenv("BROWSERBASE_API_KEY"),
		Project: cmp.Or(a.getenv("BROWSERBASE_PROJECT_ID"), s.BrowserbaseProject),
		BaseURL: a.getenv("BROWSERBASE_BASE_URL"),
	}
	if err == nil && config.Browserbase.Key == "" {
		err = errors.New("set BROWSERBASE_API_KEY to use Browserbase")
	}
	return config, err
}

// browse opens a survey for Preview, which has asked the user if it is live.
func (a *app) browse(ctx context.Context, url string) (_ survey.Interview, release func(), _ error) {
	config, err := a.browserConfig()
	if err != nil {
		return nil, nil, err
	}
	browsers := browser.New(config)
	session, err := browsers.Open(ctx, browser.Target{URL: url})
	if err != nil {
		browsers.Close()
		return nil, nil, err
	}
	return session, func() {
		session.Close()
		browsers.Close()
	}, nil
}
