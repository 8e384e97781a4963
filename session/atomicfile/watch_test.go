package atomicfile

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func TestWatchSeesEveryWrite(t *testing.T) {
	for name, start := range map[string]func(context.Context, ...string) <-chan struct{}{
		"events":  Watch,
		"polling": func(ctx context.Context, paths ...string) <-chan struct{} { return watch(ctx, nil, paths) },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			path := filepath.Join(t.TempDir(), "later", "file")
			ctx, stop := context.WithTimeout(t.Context(), time.Minute)
			defer stop()
			changes := start(ctx, path)
			must(t, os.Mkdir(filepath.Dir(path), 0o700))
			for n := 1; n <= 3; n++ {
				must(t, Write(path, []byte(strings.Repeat("x", n)), Options{}))
				if _, open := <-changes; !open {
					t.Fatalf("write %d was missed", n)
				}
			}
		})
	}
}
