package sheet

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"github.com/xuri/excelize/v2"

	"canvass/survey/testenv"
)

func awkward() Sheet {
	return Sheet{Name: "Défines", Rows: [][]string{
		{"code", "007", "12", "-3.5", "1e3", "1.50", "12345678901234567890"},
		nil,
		{"=SUM(A1:A2)", "+44 20", "@home", "-", "'=x", "TRUE"},
		{"", "two\nlines", `a "b", c;d`, "日本 😀", " padded "},
		{strings.Repeat("😀é", 5000)},
	}}
}

func mustWrite(tb testing.TB, name string, old []byte, sheets ...Sheet) []byte {
	tb.Helper()
	data, err := Write(name, old, sheets...)
	if err != nil {
		tb.Fatal(err)
	}
	return data
}

func wantSheets(t *testing.T, name string, data []byte, want ...Sheet) {
	t.Helper()
	got, err := Read(name, data)
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		t.Errorf("%s (-want +got):\n%.2000s", name, diff)
	}
}

func TestWhatIsWrittenIsReadBack(t *testing.T) {
	for _, name := range []string{"Défines.xlsx", "Défines.XLS", "Défines.csv", "Défines.tsv"} {
		wantSheets(t, name, mustWrite(t, name, nil, awkward()), awkward())
	}
}

func TestWritingOneSheetKeepsTheOthers(t *testing.T) {
	for _, name := range []string{"quota.xlsx", "quota.xls"} {
		data := mustWrite(t, name, nil, Sheet{"Age", [][]string{{"young", "100"}, {"old", "50"}}}, awkward())
		added := Sheet{"Region", [][]string{{"north", "inf"}}}
		data = mustWrite(t, name, data, Sheet{"AGE", [][]string{{"young", "120"}}}, added)
		wantSheets(t, name, data, Sheet{"Age", [][]string{{"young", "120"}}}, awkward(), added)
	}
}

func TestLargeXLSNeedsAnIndexOfItsAllocationTable(t *testing.T) {
	s := Sheet{Name: "Long"}
	for i := range 300 {
		s.Rows = append(s.Rows, []string{strings.Repeat(fmt.Sprint(i%10, "x"), 15000)})
	}
	wantSheets(t, "a.xls", mustWrite(t, "a.xls", nil, s), s)
}

func TestTextFilesAsPeopleSaveThem(t *testing.T) {
	want := Sheet{"a", [][]string{{"id", "price"}, nil, {"01", "é 1,5"}}}
	for _, text := range []string{
		"id,price\n\n01,\"é 1,5\"",
		"\xef\xbb\xbfid;price\r\n;\r\n01;é 1,5\r\n\r\n",
		"sep=|\nid|price\n\n01|\xe9 1,5\n",
		"id\tprice\r\r01\té 1,5\r",
	} {
		wantSheets(t, "a.csv", []byte(text), want)
	}
}

func TestRewritingTextKeepsItsHabits(t *testing.T) {
	old := []byte("\xef\xbb\xbfname;phone\r\nAda;+44 20\r\n")
	got := mustWrite(t, "a.csv", old, Sheet{Rows: [][]string{{"name", "phone"}, {"=cmd()"}, {"Ada", "+44 20"}}})
	if want := "\xef\xbb\xbfname;phone\r\n'=cmd();\r\nAda;+44 20\r\n"; string(got) != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestFormatsAndFormulasSurviveAnUpdate(t *testing.T) {
	f := excelize.NewFile()
	for i, format := range []string{"00000", "dd/mm/yyyy", `#,##0 "days"`, "0%"} {
		style, _ := f.NewStyle(&excelize.Style{CustomNumFmt: &format})
		cell := fmt.Sprint("A", i+1)
		_ = f.SetCellValue("Sheet1", cell, []float64{501, 45000, 1234.5, 0.25}[i])
		_ = f.SetCellStyle("Sheet1", cell, cell, style)
	}
	_ = f.SetCellFormula("Sheet1", "B1", "A3*2")
	_ = f.MergeCell("Sheet1", "A4", "B4")
	old, _ := f.WriteToBuffer()
	s := Sheet{"Sheet1", [][]string{{"00501"}, {"2023-03-15"}, {"1234.5"}, {"0.25"}}}
	wantSheets(t, "a.xlsx", old.Bytes(), s)

	s.Rows[1][0] = "7"
	data := mustWrite(t, "a.xlsx", old.Bytes(), s)
	wantSheets(t, "a.xlsx", data, s)
	b, _ := openXLSX(data)
	if formula, _ := b.file.GetCellFormula("Sheet1", "B1"); formula != "A3*2" {
		t.Errorf("formula = %q", formula)
	}
	s.Rows[3] = []string{"0.25", "inside"}
	if _, err := Write("a.xlsx", data, s); err == nil || !strings.Contains(err.Error(), "merged") {
		t.Errorf("writing inside a merged range: %v", err)
	}
}

func TestRefusalsNameTheCause(t *testing.T) {
	xls := mustWrite(t, "a.xls", nil, awkward())
	read := func(name string, data []byte) error { _, err := Read(name, data); return err }
	write := func(name string, s ...Sheet) error { _, err := Write(name, nil, s...); return err }
	for want, err := range map[string]error{
		"not an Excel workbook": read("a.xls", []byte("<html>")),
		"damaged":               read("a.xls", xls[:len(xls)/2]),
		"50 MB":                 read("a.csv", make([]byte, maxBytes+1)),
		"5,000,000 cells":       read("a.csv", []byte(strings.Repeat("\n", maxCells)+"x")),
		"binary data":           read("a.csv", []byte("\x01\x02\x03\x04\x00\x00\x00\x05\x06")),
		"holds one sheet":       write("a.csv", Sheet{}, Sheet{}),
		"256 columns":           write("a.xls", Sheet{"a", [][]string{append(make([]string, 256), "x")}}),
		"32,767":                write("a.xlsx", Sheet{"a", [][]string{{strings.Repeat("x", 32768)}}}),
		"may not hold":          write("a.xls", Sheet{Name: "a/b"}),
		"given twice":           write("a.xlsx", Sheet{Name: "a"}, Sheet{Name: "A"}),
		"must end in":           write("a.ods", Sheet{Name: "a"}),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

// xlrd reads an .xls file with the Python library of that name.
func xlrd(t *testing.T, data []byte) []Sheet {
	t.Helper()
	const script = `
import json, sys, xlrd
def text(c):
    return '%.15g' % c.value if c.ctype == xlrd.XL_CELL_NUMBER else str(c.value)
book = xlrd.open_workbook(file_contents=sys.stdin.buffer.read(), formatting_info=True, logfile=sys.stderr)
json.dump([{'Name': s.name, 'Rows': [[text(c) for c in row] for row in s.get_rows()]} for s in book.sheets()], sys.stdout)`
	cmd := exec.CommandContext(t.Context(), testenv.Program(t, "/usr/bin/python3"), "-c", script)
	cmd.Stdin, cmd.Stderr = strings.NewReader(string(data)), os.Stderr
	out, err := cmd.Output()
	if err != nil {
		t.Fatal(err)
	}
	var sheets []Sheet
	if err := json.Unmarshal(out, &sheets); err != nil {
		t.Fatal(err)
	}
	for i, padded := range sheets {
		var used budget
		sheets[i].Rows = nil
		_ = eachChange(Sheet{}, padded, func(r, c int, text string) error { return used.put(&sheets[i], r, c, text) })
	}
	return sheets
}

func TestXlrdReadsWhatWeWrite(t *testing.T) {
	if diff := cmp.Diff([]Sheet{awkward()}, xlrd(t, mustWrite(t, "a.xls", nil, awkward()))); diff != "" {
		t.Errorf("%.2000s", diff)
	}
}

func TestCorpusWorkbooksAgreeWithXlrd(t *testing.T) {
	paths, _ := filepath.Glob(filepath.Join(testenv.Shared(t, "corpus/decipher"), "*", "*.xls"))
	if len(paths) == 0 {
		t.Fatal("no workbooks")
	}
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		want := xlrd(t, data)
		wantSheets(t, path, data, want...)

		want[0].Rows = append(want[0].Rows, []string{"added", "007"})
		added := Sheet{"Added", [][]string{{"1"}}}
		if diff := cmp.Diff(append(want, added), xlrd(t, mustWrite(t, path, data, want[0], added))); diff != "" {
			t.Errorf("%s after a write:\n%.2000s", path, diff)
		}
	}
}

func FuzzXLSRecords(f *testing.F) {
	stream, _ := workbookStream(mustWrite(f, "a.xls", nil, Sheet{"a", [][]string{{"x", "1.5"}, {"", "y"}}}))
	f.Add(stream[:1024])
	f.Fuzz(func(t *testing.T, stream []byte) {
		b, err := parseXLS(stream)
		if err != nil {
			return
		}
		if data, err := b.with([]Sheet{{"fuzz", [][]string{{"z"}}}}); err == nil {
			if _, err := workbookStream(data); err != nil {
				t.Errorf("what was written does not open: %v", err)
			}
		}
	})
}

func FuzzRead(f *testing.F) {
	f.Add(mustWrite(f, "a.xls", nil, Sheet{"a", [][]string{{"x", "1"}}}))
	f.Add([]byte("sep=;\na;\"b\nc\"\n\n'=1;2"))
	f.Fuzz(func(t *testing.T, data []byte) {
		if sheets, err := Read("a.csv", data); err != nil && sheets != nil {
			t.Error("both sheets and an error")
		}
	})
}

func BenchmarkRead(b *testing.B) {
	for _, rows := range []int{1000, 10000} {
		s := Sheet{Name: "a"}
		for i := range rows {
			s.Rows = append(s.Rows, []string{fmt.Sprint("marker", i), "Q1.r1 and Q2.r2", fmt.Sprint(i)})
		}
		for _, name := range []string{"a.xls", "a.xlsx", "a.csv"} {
			data := mustWrite(b, name, nil, s)
			b.Run(fmt.Sprint(name[2:], "/", rows), func(b *testing.B) {
				for b.Loop() {
					if _, err := Read(name, data); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
