package phrase

import "strings"

// bracket is a bracketed stretch of text, brackets included.
type bracket struct {
	mark       byte // the opening one
	start, end int
}

// brackets returns the outermost bracketed stretches of text.
func brackets(text string) []bracket {
	var out []bracket
	for i := 0; i < len(text); i++ {
		kind := strings.IndexByte("([{<", text[i])
		if kind < 0 || text[i] == '<' && (digitAt(text, i+1) || strings.HasPrefix(text[i:], "< ") || strings.HasPrefix(text[i:], "<=")) {
			continue
		}
		depth := 0
		for j := i; j < min(len(text), i+maxBracket); j++ {
			if depth += btoi(text[j] == text[i]) - btoi(text[j] == ")]}>"[kind]); depth == 0 {
				out, i = append(out, bracket{text[i], i, j + 1}), j
				break
			}
		}
	}
	return out
}

const maxBracket = 600 // bytes

func (b bracket) inner(text string) string {
	inner := text[b.start+1 : b.end-1]
	if nested := brackets(inner); len(nested) == 1 && nested[0] == (bracket{b.mark, 0, len(inner)}) {
		return nested[0].inner(inner)
	}
	return strings.TrimSpace(inner)
}

// embedded reports whether the bracket stands inside a sentence, as a pipe does.
func (b bracket) embedded(text string) bool {
	before, after := strings.TrimRight(text[:b.start], " `*_"), strings.TrimLeft(text[b.end:], " `*_")
	return before != "" && after != "" && !strings.ContainsAny(before[len(before)-1:], ".?:!])>") && !strings.ContainsAny(after[:1], "[<(")
}
