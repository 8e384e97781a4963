package interview

import (
	"path"
	"slices"
	"strings"

	"canvass/survey/python"
	"canvass/survey/textfile"
)

// dataFile returns the text of one of Options.Files. Any other file is unknown:
// it may well exist on the platform.
func dataFile(t *python.Thread, args python.Args) string {
	name := path.Base(t.Text(t.Arg(args, 0)))
	data, ok := respondentOf(t).program.options.Files[name]
	if !ok {
		python.Known(t.Unknown("the data file " + name + " is not among the survey's files"))
	}
	text, _ := textfile.Decode(data)
	return t.Text(text)
}

func openFile(t *python.Thread, args python.Args) python.Value {
	if strings.ContainsAny(t.Text(args.Or(1, "mode", "r")), "wa+") {
		return t.Unmodelled("writing a file")
	}
	return fileObject(dataFile(t, args))
}

// fileObject is a file that was opened for reading. It is always read from its start.
type fileObject string

func (f fileObject) Items(*python.Thread) (lines []python.Value) {
	for line := range strings.Lines(string(f)) {
		lines = append(lines, line)
	}
	return lines
}

func (f fileObject) Attr(_ *python.Thread, name string) python.Value {
	return &python.Func{Name: name, Call: func(t *python.Thread, _ python.Args) python.Value {
		switch name {
		case "read":
			return string(f)
		case "readlines":
			return python.NewList(t.Items(f)...)
		case "close":
			return nil
		}
		return t.Unmodelled("a file's ." + name)
	}}
}

// tableObject is File(name, key): a tab-separated table whose records are found by one column.
type tableObject struct {
	columns []string
	records map[string]string
}

func openTable(t *python.Thread, args python.Args) python.Value {
	header, body, _ := strings.Cut(dataFile(t, args), "\n")
	table := &tableObject{columns: fields(header), records: map[string]string{}}
	key := slices.Index(table.columns, t.Text(t.Arg(args, 1)))
	if key < 0 {
		t.Raise("KeyError", "the file has no column %s", t.Text(t.Arg(args, 1)))
	}
	for line := range strings.Lines(body) {
		if record := fields(line); key < len(record) {
			table.records[record[key]] = line
		}
	}
	return table
}

func fields(line string) []string { return strings.Split(strings.TrimRight(line, "\r\n"), "\t") }

func (table *tableObject) Attr(t *python.Thread, name string) python.Value {
	if name != "get" {
		return t.Unmodelled("a File's ." + name)
	}
	return &python.Func{Name: name, Call: func(t *python.Thread, args python.Args) python.Value {
		if line, ok := table.records[t.Str(t.Arg(args, 0))]; ok {
			return t.NewDict(table.columns, fields(line))
		}
		return nil
	}}
}
