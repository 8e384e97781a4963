package scenario

import (
	"strconv"
	"strings"
)

// The separators of an answer as text.
const (
	betweenEntries = "; "
	betweenParts   = " -> "
)

// FormatAnswer writes an answer for people to read and edit. Each entry is one
// tick or one box, and its parts name the row, the option and what is typed,
// as far as the question has them: "Tea; Other -> chai", "Price -> Good".
func FormatAnswer(entries [][]string) string {
	var out strings.Builder
	for i, parts := range entries {
		if i > 0 {
			out.WriteString(betweenEntries)
		}
		for j, part := range parts {
			if j > 0 {
				out.WriteString(betweenParts)
			}
			if part == "" || strings.Contains(part, ";") || strings.Contains(part, "->") || part[0] == '"' {
				part = strconv.Quote(part)
			}
			out.WriteString(part)
		}
	}
	return out.String()
}

// parseAnswer is the reverse of FormatAnswer, and takes any spacing.
func parseAnswer(text string) [][]string {
	var entries [][]string
	var parts []string
	for text = strings.TrimSpace(text); text != ""; text = strings.TrimSpace(text) {
		quoted, _ := strconv.QuotedPrefix(text)
		if text[0] != '"' {
			quoted = ""
		}
		end := len(text)
		for _, separator := range []string{";", "->"} {
			if i := strings.Index(text[len(quoted):], separator); i >= 0 {
				end = min(end, len(quoted)+i)
			}
		}
		part := strings.TrimSpace(text[:end])
		if part == quoted && quoted != "" {
			part, _ = strconv.Unquote(quoted)
		}
		parts, text = append(parts, part), text[end:]
		var more bool
		if text, more = strings.CutPrefix(text, "->"); !more || strings.TrimSpace(text) == "" {
			entries, parts, text = append(entries, parts), nil, strings.TrimPrefix(text, ";")
		}
	}
	return entries
}
