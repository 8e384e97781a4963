package api

import (
	"context"
	"fmt"
	"strings"
	"time"
)

// Upstream reads from the platform that a survey is linked to.
type Upstream interface {
	// Pull makes the platform's program the tip. It fails with NotLinked, or with
	// UpstreamPushFailed if the platform refuses.
	Pull(ctx context.Context) (Content, error)
}

// ListPlatformErrors writes a platform's reasons for people, one a line.
func ListPlatformErrors(reasons []PlatformError) string {
	var b strings.Builder
	for _, e := range reasons {
		b.WriteString("- ")
		if e.Line > 0 {
			fmt.Fprintf(&b, "line %d: ", e.Line)
		}
		if !strings.Contains(e.Message, e.Label) {
			b.WriteString(e.Label + ": ")
		}
		b.WriteString(e.Message + "\n")
	}
	return b.String()
}

// AwaitPreview starts the upstream preview and polls until it is no longer
// preparing, for at most five minutes. It reports each state before the last.
func AwaitPreview(ctx context.Context, previews Previews, force bool, preparing func(Preview)) (Preview, error) {
	const interval, patience = 2 * time.Second, 5 * time.Minute
	deadline := time.Now().Add(patience)
	p, err := previews.StartPreview(ctx, force)
	for err == nil && p.Status == PreviewPreparing {
		if time.Now().After(deadline) {
			p.Status, p.Reason = PreviewBlocked, "the platform was still preparing it after five minutes"
			break
		}
		preparing(p)
		select {
		case <-ctx.Done():
			return p, ctx.Err()
		case <-time.After(interval):
			p, err = previews.Preview(ctx)
		}
	}
	return p, err
}
