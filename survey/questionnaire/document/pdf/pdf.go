// Package pdf rebuilds paragraphs and tables from the words and rules that a
// PDF draws. It reads with PDFium, which runs as WebAssembly with no access to
// files and is started only when a PDF is read.
package pdf

import (
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"

	"github.com/klippa-app/go-pdfium"
	pdferrors "github.com/klippa-app/go-pdfium/errors"
	"github.com/klippa-app/go-pdfium/requests"
	"github.com/klippa-app/go-pdfium/webassembly"
	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"

	"canvass/survey/questionnaire/document"
)

// memoryPages holds the engine to 512 MB, in WebAssembly's pages of 64 KB.
const memoryPages = 8192

// Read returns the text of a PDF without its running headers and footers.
// The compiled engine is kept in cacheDir, unless that is empty. Progress is
// told the pages read so far.
func Read(ctx context.Context, data []byte, cacheDir string, progress func(done, pages int)) ([]document.Block, error) {
	progress(0, 0)
	pool, err := start(ctx, cacheDir)
	if err != nil {
		return nil, fmt.Errorf("start the PDF engine: %w", err)
	}
	defer pool.Close()
	engine, err := pool.GetInstanceWithContext(ctx)
	if err != nil {
		return nil, fmt.Errorf("start the PDF engine: %w", err)
	}
	defer engine.Close()
	pages, err := readPages(ctx, engine, data, progress)
	if err != nil {
		return nil, err
	}
	if isScan(pages) {
		return nil, errors.New("it is a scan, with pictures of pages and no text; ask for the Word file, or run it through OCR (ocrmypdf) first")
	}
	blocks := compose(pages)
	document.CountLines(blocks)
	return blocks, nil
}

func start(ctx context.Context, cacheDir string) (pdfium.Pool, error) {
	config := wazero.NewRuntimeConfig().
		WithCoreFeatures(api.CoreFeaturesV2 | experimental.CoreFeaturesExceptionHandling).
		WithMemoryLimitPages(memoryPages).
		WithDebugInfoEnabled(false)
	if cacheDir != "" {
		// A folder that cannot be made costs time, and is no reason to fail.
		if cache, err := wazero.NewCompilationCacheWithDir(cacheDir); err == nil {
			config = config.WithCompilationCache(cache)
		}
	}
	return webassembly.Init(webassembly.Config{
		Context: experimental.WithCompilationWorkers(ctx, runtime.GOMAXPROCS(0)), MaxIdle: 1, MaxTotal: 1,
		RuntimeConfig: config, FSConfig: wazero.NewFSConfig(), Stdout: io.Discard, Stderr: io.Discard,
	})
}

func readPages(ctx context.Context, engine pdfium.Pdfium, data []byte, progress func(done, pages int)) ([]page, error) {
	opened, err := engine.OpenDocument(&requests.OpenDocument{File: &data})
	switch {
	case errors.Is(err, pdferrors.ErrPassword), errors.Is(err, pdferrors.ErrSecurity):
		return nil, errors.New("it is encrypted; open it with its password and save a copy without one")
	case err != nil:
		return nil, damaged(err)
	}
	count, err := engine.FPDF_GetPageCount(&requests.FPDF_GetPageCount{Document: opened.Document})
	if err != nil {
		return nil, damaged(err)
	}
	var pages []page
	for i := range count.PageCount {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		p, err := readPage(engine, requests.Page{ByIndex: &requests.PageByIndex{Document: opened.Document, Index: i}})
		if err != nil {
			return nil, damaged(fmt.Errorf("page %d: %w", i+1, err))
		}
		p.number = i + 1
		pages = append(pages, p)
		progress(i+1, count.PageCount)
	}
	return pages, nil
}

func damaged(err error) error {
	return fmt.Errorf("the file is damaged (%w); ask for another copy", err)
}

// isScan reports whether pages have no more words than a scanner's stamp.
func isScan(pages []page) bool {
	const stamp = 5
	words, pictures := 0, 0
	for _, p := range pages {
		words += len(p.words)
		pictures += min(p.pictures, 1)
	}
	return words == 0 || pictures == len(pages) && words <= stamp*len(pages)
}
