package client

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"
	"strconv"
	"time"

	"canvass/session/api"
)

const (
	// resumeTime is how long a cut stream is tried again after its last sign of life.
	resumeTime       = 2 * time.Minute
	maxResumeBackoff = 2 * time.Second
)

// errFinished ends the reading of a stream at its last chunk.
var errFinished = errors.New("the run has finished")

// started notes where a new run's stream is, if the server said.
func (b *backend) started(run api.Run, err error) (api.Run, error) {
	if err == nil && run.StreamURL != "" {
		b.streamURLs.Store(run.WorkflowID, run.StreamURL)
	}
	return run, err
}

func (b *backend) Run(ctx context.Context, kind api.RunKind, id string) (api.Run, error) {
	return call[api.Run](ctx, b.request(kind.Route(), id))
}

func (b *backend) CancelRun(ctx context.Context, kind api.RunKind, id string) (api.Run, error) {
	return call[api.Run](ctx, b.request(kind.CancelRoute(), id))
}

func (b *backend) streamRequest(kind api.RunKind, id string) request {
	r := b.request(kind.StreamRoute(), id)
	if named, ok := b.streamURLs.LoadAndDelete(id); ok {
		// The usual route is kept when it is the one named, for the sake of a
		// proxy's path prefix, which the server does not know of.
		if at, err := b.client.base.Parse(named.(string)); err == nil && at.RequestURI() != kind.StreamRoute().Path(b.id, id) {
			r.url = at.String()
		}
	}
	return r
}

// StreamRun resumes a stream that is cut, so emit gets each chunk once.
func (b *backend) StreamRun(ctx context.Context, kind api.RunKind, id string, next int, emit func(api.Chunk) error) error {
	r := b.streamRequest(kind, id)
	alive, backoff := time.Now(), firstBackoff
	for {
		var emitErr error
		wait, err := r.query("start_index", strconv.Itoa(next)).send(ctx, func(body io.Reader) error {
			return readChunks(body, func(c *api.Chunk) error {
				alive, backoff = time.Now(), firstBackoff
				if c == nil || c.Seq < next && c.Type != api.RunFinished {
					return nil
				}
				next = c.Seq + 1
				if emitErr = emit(*c); emitErr == nil && c.Type == api.RunFinished {
					return errFinished
				}
				return emitErr
			})
		})
		switch {
		case errors.Is(err, errFinished):
			return nil
		case err == nil:
			err = api.Errorf(api.Offline, "the stream from %s ended before its run did", b.client.Host())
		case emitErr != nil, !api.HasCode(err, api.Offline) && !api.HasCode(err, api.RateLimited):
			return err
		}
		if time.Since(alive)+wait > resumeTime {
			return err
		}
		if !pause(ctx, max(wait, backoff)) {
			return ctx.Err()
		}
		backoff = min(2*backoff, maxResumeBackoff)
	}
}

// readChunks passes on each line of a stream, a heartbeat as nil. A last line
// that was cut off is dropped, since it comes again on resuming.
func readChunks(body io.Reader, each func(*api.Chunk) error) error {
	lines := bufio.NewScanner(body)
	lines.Buffer(nil, api.MaxJSONSize)
	for lines.Scan() {
		var chunk *api.Chunk
		if line := bytes.TrimSpace(lines.Bytes()); len(line) > 0 {
			c, err := api.ParseChunk(line)
			if err != nil && !lines.Scan() {
				break
			} else if err != nil {
				return err
			}
			chunk = &c
		}
		if err := each(chunk); err != nil {
			return err
		}
	}
	return lines.Err()
}
