package api

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"
)

const cancelTimeout = 2 * time.Second

// Runs follows and stops background work. Each kind of run is started through
// the interface of its own feature.
type Runs interface {
	Run(ctx context.Context, kind RunKind, id string) (Run, error)
	// CancelRun stops a run, which keeps its results so far. It is harmless on
	// a run that has ended.
	CancelRun(ctx context.Context, kind RunKind, id string) (Run, error)
	// StreamRun passes each chunk from seq start onwards to emit, and returns
	// nil after the RunFinished chunk. Ending ctx does not cancel the run.
	StreamRun(ctx context.Context, kind RunKind, id string, start int, emit func(Chunk) error) error
}

// RunKind is the kind of a run, and the path segment that its routes are under.
type RunKind string

// The kinds of run.
const (
	AuditRun      RunKind = "audits"
	DiscoveryRun  RunKind = "scenario-discovery"
	TestRun       RunKind = "scenario-tests"
	RegressionRun RunKind = "regressions"
)

// RunStatus is how far a run is.
type RunStatus string

// The states of a run.
const (
	Queued    RunStatus = "queued"
	Running   RunStatus = "running"
	Completed RunStatus = "completed"
	Failed    RunStatus = "failed"
	Cancelled RunStatus = "cancelled"
)

// Ended reports whether the run will do nothing more.
func (s RunStatus) Ended() bool { return s == Completed || s == Failed || s == Cancelled }

// Run is the state of a piece of background work.
type Run struct {
	WorkflowID string          `json:"workflow_id"`
	Status     RunStatus       `json:"status"`
	StreamURL  string          `json:"stream_url,omitempty"`
	Error      *Error          `json:"error,omitempty"`
	Result     json.RawMessage `json:"result,omitempty"` // its shape goes with the kind
}

// RunFinished is the type of a stream's last chunk, whose fields are a RunEnd.
const RunFinished = "run.finished"

// RunEnd is how a run ended.
type RunEnd struct {
	Status RunStatus `json:"status"`
	Error  *Error    `json:"error,omitempty"`
}

// Chunk is one line of a run's stream. Readers skip the types they do not know.
type Chunk struct {
	Seq  int    `json:"seq"` // from 0
	Type string `json:"type"`
	// Line is the whole JSON object, without a line break.
	Line json.RawMessage `json:"-"`
}

// NewChunk returns a chunk that has the members of fields, which must encode
// as a JSON object, beside its seq and type.
func NewChunk(seq int, chunkType string, fields any) (Chunk, error) {
	c := Chunk{Seq: seq, Type: chunkType}
	head, headErr := json.Marshal(c)
	body, bodyErr := json.Marshal(fields)
	if err := errors.Join(headErr, bodyErr); err != nil {
		return Chunk{}, fmt.Errorf("encode %s chunk: %w", chunkType, err)
	}
	c.Line = head
	if len(body) > len("{}") && body[0] == '{' {
		c.Line = append(append(head[:len(head)-1], ','), body[1:]...)
	}
	return c, nil
}

// ParseChunk reads one JSON object as a chunk, and copies it.
func ParseChunk(object []byte) (Chunk, error) {
	var c Chunk
	var line bytes.Buffer
	if err := cmp.Or(json.Unmarshal(object, &c), json.Compact(&line, object)); err != nil {
		return Chunk{}, fmt.Errorf("read a run's stream: %w", err)
	}
	c.Line = line.Bytes()
	return c, nil
}

// Decode reads the chunk's fields into the struct that fields points to.
func (c Chunk) Decode(fields any) error {
	if err := json.Unmarshal(c.Line, fields); err != nil {
		return fmt.Errorf("read %s chunk: %w", c.Type, err)
	}
	return nil
}

// Await passes every chunk of a run but the last to emit, and returns the run
// as it ended; a run that failed also gives its error. If ctx ends first, Await
// cancels the run and returns ctx's error.
func Await(ctx context.Context, runs Runs, kind RunKind, id string, emit func(Chunk) error) (Run, error) {
	err := runs.StreamRun(ctx, kind, id, 0, func(c Chunk) error {
		if c.Type == RunFinished {
			return nil
		}
		return emit(c)
	})
	if ctx.Err() != nil {
		return abandon(ctx, runs, kind, id), ctx.Err()
	}
	if err != nil {
		return Run{WorkflowID: id, Status: Failed, Error: AsError(err)}, err
	}
	run, err := runs.Run(ctx, kind, id)
	if err == nil && run.Status == Failed {
		if run.Error == nil {
			run.Error = Errorf(Internal, "the run failed, and the server gave no reason")
		}
		return run, run.Error
	}
	return run, err
}

// abandon cancels a run for a caller whose ctx has ended. To that caller the
// run is cancelled even if the backend cannot be told.
func abandon(ctx context.Context, runs Runs, kind RunKind, id string) Run {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), cancelTimeout)
	defer cancel()
	run, _ := runs.CancelRun(ctx, kind, id)
	return Run{WorkflowID: id, Status: Cancelled, Result: run.Result}
}
