package main

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/pelletier/go-toml/v2"

	"canvass/agent/model"
	"canvass/session/upstream"
	"canvass/survey/textfile"
)

// settings is the user's one file, a table for each part. Flags and the
// environment come before it. Nothing is ever read from a survey's folder,
// which may have come from anyone.
type settings struct {
	Screen       screenSettings                  `toml:"screen"`
	Integrations map[string]upstream.Integration `toml:"integrations"`
	Model        model.Settings                  `toml:"model"`
	Browser      browserSettings                 `toml:"browser"`
}

func settingsPath() (string, error) {
	dir, err := os.UserConfigDir()
	return filepath.Join(dir, "canvass", "settings.toml"), err
}

func readSettings() (settings, error) {
	var s settings
	path, err := settingsPath()
	if err != nil {
		return s, nil //nolint:nilerr // a user without a config folder has no settings
	}
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return s, nil
	} else if err != nil {
		return s, fmt.Errorf("read settings: %w", err)
	}
	text, _ := textfile.Decode(data)
	err = toml.NewDecoder(bytes.NewBufferString(text)).DisallowUnknownFields().Decode(&s)
	if at, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := at.Position()
		return s, fmt.Errorf("%s line %d: %w", path, line, at)
	}
	return s, err
}
