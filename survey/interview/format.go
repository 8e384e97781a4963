package interview

import (
	"regexp"
	"strings"
	"sync"
	"time"
)

// format is a named check on typed text.
type format struct {
	description, example string
	accepts              func(string) bool
}

var patternFormats = sync.OnceValue(func() map[string]format {
	pattern := func(description, example, expression string) format {
		return format{description, example, regexp.MustCompile("^(?:" + expression + ")$").MatchString}
	}
	return map[string]format{
		"digits":     pattern("digits only", "12345", `\d+`),
		"number":     pattern("a whole number", "12", `[-+]?\d+`),
		"email":      pattern("an email address", "name@example.com", `[^@\s]+@[^@\s.]+(\.[^@\s.]+)+`),
		"zipcode":    pattern("a five-digit ZIP code", "10001", `\d{5}`),
		"zipcodeext": pattern("a ZIP code", "10001-0001", `\d{5}(-?\d{4})?`),
		"phoneus":    pattern("a US phone number", "2025550123", `(\+?1[-. ]?)?\(?\d{3}\)?[-. ]?\d{3}[-. ]?\d{4}`),
	}
})

// formatOf reads one of a verify attribute's checks.
func formatOf(check string) (format, bool) {
	name, arguments, _ := strings.Cut(strings.ToLower(strings.TrimSuffix(check, ")")), "(")
	if strings.TrimSpace(name) == "daterange" {
		return dateFormat(strings.Split(strings.ReplaceAll(arguments, " ", ""), ",")), true
	}
	f, ok := patternFormats()[name]
	return f, ok
}

// dateFormat takes a layout such as mm/dd/yyyy, and the first and last date. A
// bound that is not a date, such as "any", does not limit.
func dateFormat(arguments []string) format {
	arguments = append(arguments, "", "")
	lenient := strings.NewReplacer("yyyy", "2006", "yy", "06", "mm", "1", "dd", "2").Replace(arguments[0])
	padded := strings.NewReplacer("yyyy", "2006", "yy", "06", "mm", "01", "dd", "02").Replace(arguments[0])
	f := format{description: "a date as " + arguments[0], example: time.Date(2020, 6, 15, 0, 0, 0, 0, time.UTC).Format(padded)}
	first, noFirst := time.Parse(lenient, arguments[1])
	last, noLast := time.Parse(lenient, arguments[2])
	if noFirst == nil {
		f.description, f.example = f.description+", from "+arguments[1], arguments[1]
	}
	if noLast == nil {
		f.description, f.example = f.description+", up to "+arguments[2], arguments[2]
	}
	f.accepts = func(text string) bool {
		date, err := time.Parse(lenient, text)
		return err == nil && (noFirst != nil || !date.Before(first)) && (noLast != nil || !date.After(last))
	}
	return f
}
