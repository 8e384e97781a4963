package api

import (
	"context"
	"fmt"
	"strings"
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
