// Package mcp offers a session's queue, and a survey's draft, to outside agents
// over the Model Context Protocol. It holds no rules of its own: the session
// file and the workbench decide what a call may do.
package mcp

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"canvass/session/api"
)

// Server is an MCP server to which tools are added before it runs.
type Server struct{ sdk *sdk.Server }

// New returns a server with no tools. It has the name that the peer's clients know.
func New(version string) *Server {
	return &Server{sdk.NewServer(&sdk.Implementation{Name: "survey-review-mcp", Title: "canvass", Version: version}, nil)}
}

// Run serves one client until its input ends or ctx does.
func (s *Server) Run(ctx context.Context, in, out *os.File) error {
	err := s.sdk.Run(ctx, inOrder{&sdk.IOTransport{Reader: messagesOf(in, out), Writer: out, MaxLineLength: api.MaxJSONSize}})
	if ctx.Err() != nil {
		return nil //nolint:nilerr // being told to stop is no failure
	}
	return err
}

// messagesOf passes on the lines of in that are messages, and answers the others
// itself, since the SDK would end the session at the first.
func messagesOf(in io.Reader, out *os.File) io.ReadCloser {
	r, w := io.Pipe()
	go func() {
		lines := bufio.NewScanner(in)
		lines.Buffer(nil, api.MaxJSONSize)
		for lines.Scan() {
			line := bytes.TrimSpace(lines.Bytes())
			if _, err := jsonrpc.DecodeMessage(line); err != nil && len(line) > 0 {
				fmt.Fprintln(out, `{"jsonrpc":"2.0","id":null,"error":{"code":-32700,"message":"the line is not a JSON-RPC message"}}`)
			} else if _, err := fmt.Fprintf(w, "%s\n", line); err != nil {
				return
			}
		}
		w.CloseWithError(lines.Err())
	}()
	return r
}

type handler func(ctx context.Context, arguments json.RawMessage) ([]sdk.Content, error)

// add declares a tool whose errors are results, so that the agent can read them.
func (s *Server) add(tool *sdk.Tool, run handler) {
	s.sdk.AddTool(tool, func(ctx context.Context, req *sdk.CallToolRequest) (*sdk.CallToolResult, error) {
		arguments := req.Params.Arguments
		if len(arguments) == 0 {
			arguments = json.RawMessage("{}")
		}
		content, err := run(ctx, arguments)
		if err != nil {
			return &sdk.CallToolResult{Content: text(err.Error()), IsError: true}, nil
		}
		return &sdk.CallToolResult{Content: content}, nil
	})
}

// text makes a result without the characters that could drive a terminal or
// reorder what a reader sees.
func text(s string) []sdk.Content {
	return []sdk.Content{&sdk.TextContent{Text: strings.Map(func(r rune) rune {
		if r < ' ' && r != '\t' && r != '\n' && r != '\r' || r >= 0x80 && r <= 0x9f ||
			r == 0x61c || r == 0x200e || r == 0x200f || r >= 0x202a && r <= 0x202e || r >= 0x2066 && r <= 0x206f {
			return -1
		}
		return r
	}, s)}}
}

// inOrder answers each call before it starts the next or reports the end of the
// input. Left alone, the SDK runs calls side by side and abandons them when the
// input ends, so a script that pipes in a decision could lose it.
type inOrder struct{ sdk.Transport }

func (t inOrder) Connect(ctx context.Context) (sdk.Connection, error) {
	conn, err := t.Transport.Connect(ctx)
	return &orderedConn{Connection: conn, turn: make(chan struct{}, 1)}, err
}

type orderedConn struct {
	sdk.Connection
	turn    chan struct{} // full while a call has no answer
	running atomic.Pointer[jsonrpc.Request]
}

func (c *orderedConn) Read(ctx context.Context) (jsonrpc.Message, error) {
	msg, err := c.Connection.Read(ctx)
	req, _ := msg.(*jsonrpc.Request)
	// Pings and cancellations must not wait for a running call.
	if err == nil && (req == nil || !req.IsCall() || req.Method != "initialize" && !strings.HasPrefix(req.Method, "tools/")) {
		return msg, nil
	}
	select {
	case c.turn <- struct{}{}:
		c.running.Store(req)
		return msg, err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func (c *orderedConn) Write(ctx context.Context, msg jsonrpc.Message) error {
	answer, ok := msg.(*jsonrpc.Response)
	if req := c.running.Load(); ok && req != nil && req.ID == answer.ID && c.running.CompareAndSwap(req, nil) {
		defer func() { <-c.turn }()
		// The SDK leaves a false isError out, but the peer's clients are used to reading it.
		if result := answer.Result; req.Method == "tools/call" && len(result) > 0 && !bytes.Contains(result, []byte(`"isError":`)) {
			answer.Result = slices.Concat(result[:len(result)-1], []byte(`,"isError":false}`))
		}
	}
	return c.Connection.Write(ctx, msg)
}
