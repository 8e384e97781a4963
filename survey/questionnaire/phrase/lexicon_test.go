package phrase

import (
	"go/ast"
	"go/parser"
	gotoken "go/token"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// Terms are strings, so the compiler cannot tell a misspelt one from a real one.
func TestTheGrammarAndTheWordFilesNameTheSameTerms(t *testing.T) {
	listed := map[term]bool{}
	var collect func(e *entry)
	collect = func(e *entry) {
		for _, m := range e.meanings {
			listed[m.term] = true
		}
		for _, next := range e.next {
			collect(next)
		}
	}
	collect(lexicon())

	used := map[term]bool{}
	note := func(literals []ast.Expr, mustExist bool) {
		for _, e := range literals {
			if literal, ok := e.(*ast.BasicLit); ok && literal.Kind == gotoken.STRING {
				text, _ := strconv.Unquote(literal.Value)
				if used[term(text)] = true; mustExist && text != "" && !listed[term(text)] {
					t.Errorf("the grammar asks for %q, which no word file has", text)
				}
			}
		}
	}
	paths, _ := filepath.Glob("*.go")
	for _, path := range paths {
		file, err := parser.ParseFile(gotoken.NewFileSet(), path, nil, 0)
		if err != nil {
			t.Fatal(err)
		}
		ast.Inspect(file, func(n ast.Node) bool {
			switch n := n.(type) {
			case *ast.CallExpr:
				method, ok := n.Fun.(*ast.SelectorExpr)
				note(n.Args, ok && slices.Contains(strings.Fields("at eat take skip after next has mentions only index match technical"), method.Sel.Name))
			case *ast.CompositeLit:
				list, ok := n.Type.(*ast.ArrayType)
				if ok {
					element, _ := list.Elt.(*ast.Ident)
					note(n.Elts, element != nil && element.Name == "term")
				}
			}
			return !strings.HasSuffix(path, "_test.go")
		})
	}
	for name := range listed {
		if _, number := parseNumber(string(name)); !used[name] && !number {
			t.Errorf("the word files list %q, which the grammar never asks for", name)
		}
	}
}
