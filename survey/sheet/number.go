package sheet

import (
	"math"
	"strconv"
	"strings"
	"time"
)

// A numberFormat is the part of a cell's format that changes what its number
// means. The zero value is a plain number.
type numberFormat struct {
	date   bool
	digits int // the width to which a format such as 00000 pads with zeros
}

// parseFormat reads a format by its built-in id or, if it has one, its code.
func parseFormat(id int, code string) numberFormat {
	if code == "" {
		return numberFormat{date: id >= 14 && id <= 22 || id >= 45 && id <= 47}
	}
	if strings.Trim(code, "0") == "" {
		return numberFormat{digits: len(code)}
	}
	for i := 0; i < len(code); i++ {
		switch code[i] {
		case '\\', '_', '*':
			i++
		case '"':
			i += 1 + strings.IndexByte(code[i+1:]+`"`, '"')
		case '[':
			i += 1 + strings.IndexByte(code[i+1:]+"]", ']')
		case 'y', 'm', 'd', 'h', 's', 'Y', 'M', 'D', 'H', 'S':
			return numberFormat{date: true}
		}
	}
	return numberFormat{}
}

// show returns a number's text. from1904 is the workbook's date system.
func (f numberFormat) show(v float64, from1904 bool) string {
	const lastDay = 2958465 // 9999-12-31
	if f.date && v >= 0 && v <= lastDay {
		return showDate(v, from1904)
	}
	text := showNumber(v)
	if v >= 0 && v == math.Trunc(v) && len(text) < f.digits {
		return strings.Repeat("0", f.digits-len(text)) + text
	}
	return text
}

// showNumber keeps the 15 digits that a spreadsheet shows, so that 0.1+0.2 is 0.3.
func showNumber(v float64) string {
	short := strconv.FormatFloat(v, 'g', 15, 64)
	rounded, err := strconv.ParseFloat(short, 64)
	if size := math.Abs(v); err != nil || size >= 1e21 || size != 0 && size < 1e-9 {
		return short
	}
	return strconv.FormatFloat(rounded, 'f', -1, 64)
}

func showDate(serial float64, from1904 bool) string {
	epoch := time.Date(1899, 12, 30, 0, 0, 0, 0, time.UTC)
	if from1904 {
		epoch = time.Date(1904, 1, 1, 0, 0, 0, 0, time.UTC)
	} else if serial < 60 {
		epoch = epoch.AddDate(0, 0, 1) // Excel counts a 29 February 1900
	}
	days, part := math.Modf(serial)
	at := epoch.AddDate(0, 0, int(days)).Add(time.Duration(math.Round(part*86400)) * time.Second)
	switch {
	case days == 0:
		return at.Format(time.TimeOnly)
	case part == 0:
		return at.Format(time.DateOnly)
	}
	return at.Format(time.DateTime)
}

// number returns the value to store for a text in a cell of this format. Only
// a number that reads back as the same text counts, so "007" and "1e3" stay text.
func (f numberFormat) number(text string) (float64, bool) {
	v, err := strconv.ParseFloat(text, 64)
	if err != nil || math.IsNaN(v) || math.Abs(v) >= 1e15 || v == 0 && math.Signbit(v) {
		return 0, false
	}
	return v, f.show(v, false) == text
}
