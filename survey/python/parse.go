// Package python reads and runs the Python 2 in survey programs.
//
// Source is parsed once into a [Program], which goroutines may share. Running
// one gives Python 2's results under a budget of steps and memory, and can
// reach nothing on the host. What cannot be known is an [Unknown] value, which
// spreads only to what depends on it.
package python

import (
	"errors"
	"fmt"
	"strings"

	"github.com/go-python/gpython/ast"
	"github.com/go-python/gpython/parser"
	"github.com/go-python/gpython/py"
)

// Program is a parsed expression or body of statements.
type Program struct {
	expr ast.Expr // nil for a body
	body []ast.Stmt
}

// SyntaxError says why source is not Python.
type SyntaxError struct {
	Line    int // 1-based, within the source
	Message string
}

func (e *SyntaxError) Error() string { return fmt.Sprintf("line %d: %s", e.Line, e.Message) }

// ParseExpr parses one expression, which may run over several lines. Its error
// is a *SyntaxError.
func ParseExpr(source string) (*Program, error) {
	if strings.TrimSpace(source) == "" {
		return nil, &SyntaxError{Line: 1, Message: "the expression is empty"}
	}
	tree, err := parse(source, py.EvalMode)
	if err != nil {
		return nil, err
	}
	return &Program{expr: tree.(*ast.Expression).Body}, nil
}

// ParseBody parses statements, which may all be indented. Its error is a
// *SyntaxError.
func ParseBody(source string) (*Program, error) {
	tree, err := parse(source, py.ExecMode)
	if err != nil {
		return nil, err
	}
	return &Program{body: tree.(*ast.Module).Body}, nil
}

func parse(source string, mode py.CompileMode) (ast.Ast, error) {
	text, err := translate(source, mode == py.EvalMode)
	if err != nil {
		return nil, err
	}
	tree, err := parser.ParseString(text, mode)
	if err != nil {
		return nil, describe(err, source)
	}
	return tree, nil
}

// describe turns the parser's exception into an error that quotes the line.
func describe(err error, source string) *SyntaxError {
	lines := strings.Split(strings.TrimRight(source, " \t\r\n"), "\n")
	line, message := len(lines), "invalid syntax"
	if exception, ok := errors.AsType[*py.Exception](err); ok {
		if n, ok := exception.Dict["lineno"].(py.Int); ok {
			line = max(1, min(line, int(n)))
		}
		if args, ok := exception.Args.(py.Tuple); ok && len(args) > 0 {
			if text, ok := args[0].(py.String); ok && !strings.Contains(string(text), "interface conversion") {
				message = strings.ToLower(string(text))
			}
		}
	}
	quote := []rune(strings.TrimSpace(lines[line-1]))
	if len(quote) > 80 {
		quote = append(quote[:79], '…')
	}
	return &SyntaxError{Line: line, Message: message + " in `" + string(quote) + "`"}
}

// Placeholder is one ${…} in a text.
type Placeholder struct {
	Start, End int    // the bytes of the text that it takes, with its braces
	Source     string // the expression
}

// Placeholders finds each ${…} in a text. One that is never closed is text.
func Placeholders(text string) []Placeholder {
	var found []Placeholder
	for from := 0; ; {
		at := strings.Index(text[from:], "${")
		if at < 0 {
			return found
		}
		start := from + at
		end := closingBrace(text, start+2)
		if end < 0 {
			return found
		}
		found = append(found, Placeholder{Start: start, End: end + 1, Source: text[start+2 : end]})
		from = end + 1
	}
}

// closingBrace returns the index of the brace that closes the one before from,
// or -1. Braces in strings do not count.
func closingBrace(text string, from int) int {
	var quote byte
	for i, depth := from, 0; i < len(text); i++ {
		switch c := text[i]; {
		case quote != 0 && c == '\\':
			i++
		case quote != 0 && c == quote:
			quote = 0
		case quote != 0:
		case c == '"' || c == '\'':
			quote = c
		case c == '{':
			depth++
		case c == '}' && depth == 0:
			return i
		case c == '}':
			depth--
		}
	}
	return -1
}
