package browser

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"time"

	"canvass/survey/scenario"
)

// Walker returns the walker that takes scenarios through a target. When a
// scenario does not pass, a picture of its page goes into the folder screenshots,
// unless that is "".
func (b *Browser) Walker(t Target, screenshots string) scenario.Walker {
	w := scenario.Walker{
		Parallel: b.parallel(),
		Open: func(ctx context.Context) (scenario.Session, error) {
			s, err := b.Open(ctx, t)
			if err != nil {
				return nil, err
			}
			return s, nil
		},
	}
	if screenshots != "" {
		w.Photograph = func(ctx context.Context, s scenario.Session, id string) string {
			// A picture is an aid. Without one, the result still says what happened.
			path, _ := s.(*Session).photograph(ctx, screenshots, id)
			return path
		}
	}
	return w
}

func (s *Session) photograph(ctx context.Context, dir, scenarioID string) (path string, err error) {
	png, err := s.Screenshot(ctx)
	if err != nil {
		return "", err
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return "", err
	}
	forgetOld(dir)
	file, err := os.CreateTemp(dir, fileName(scenarioID)+"-*.png")
	if err != nil {
		return "", err
	}
	defer file.Close()
	if _, err := file.Write(png); err != nil {
		_ = os.Remove(file.Name())
		return "", err
	}
	return file.Name(), nil
}

// forgetOld removes the pictures that are more than a week old.
func forgetOld(dir string) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && strings.HasSuffix(entry.Name(), ".png") && time.Since(info.ModTime()) > 7*24*time.Hour {
			_ = os.Remove(filepath.Join(dir, entry.Name()))
		}
	}
}

// fileName keeps what is safe in a file's name of an id, which anyone may have written.
func fileName(id string) string {
	return strings.Map(func(r rune) rune {
		if r >= 'a' && r <= 'z' || r >= 'A' && r <= 'Z' || r >= '0' && r <= '9' {
			return r
		}
		return '-'
	}, id[:min(len(id), 60)])
}
