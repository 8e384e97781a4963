package phrase

import (
	"slices"
	"strings"
)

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

// Split takes the instructions out of a line of wording or an option. Pipes
// such as "[INSERT BRAND]" and asides such as "(please specify)" stay.
func Split(text string) (wording string, instructions []string) {
	var kept strings.Builder
	from := 0
	for _, b := range brackets(text) {
		if inner := b.inner(text); b.instructs(text, inner) {
			kept.WriteString(text[from:b.start])
			instructions, from = append(instructions, inner), b.end
		}
	}
	kept.WriteString(text[from:])
	wording, tail := splitTail(strings.Join(strings.Fields(kept.String()), " "))
	if tail != "" {
		instructions = append(instructions, tail)
	}
	if instructions == nil {
		return text, nil
	}
	return strings.TrimRight(wording, " -–—"), instructions
}

func (b bracket) instructs(text, inner string) bool {
	w := scan(inner)
	switch {
	case b.mark == '(':
		invites := w.only("specify", "invite", "filler") && !w.capitals()
		return !invites && (IsInstruction(inner) || w.only("optional") && len(w) > 0)
	case IsPipe(inner) && (b.embedded(text) || !IsInstruction(inner) || w.at("pipe") && !w.has("picked")):
		return false
	}
	return IsInstruction(inner) || IsHint(inner) || settled(w) || !b.embedded(text) && w.capitals() && len(inner) > 1
}

// splitTail takes off an instruction that follows wording with no brackets:
// "No – TERMINATE", "Yes → Q5", "Which one? SINGLE CODE".
func splitTail(text string) (wording, tail string) {
	w := scan(text)
	for i := 1; i < len(w); i++ {
		rest := w[i:]
		marked := w[i-1].kind == signToken && strings.Contains("-?.:…", w[i-1].text) || rest.is("->")
		shouted := rest.capitals() && !w[:i].capitals() && rest[0].kind == wordToken && len(rest[0].text) > 2 && !w[i-1:i].capitals()
		if !marked && !shouted || !rest.at(slices.Concat(routingTerms(), settingTerms(), []term{"note"})...) {
			continue
		}
		if tail := text[rest[0].start:]; IsInstruction(tail) && (rest.capitals() || !IsHint(tail)) && (marked || !rest.match(rest[0].meanings[0].term).weak || rest.at("terminate")) {
			return strings.TrimSpace(text[:rest[0].start]), tail
		}
	}
	return text, ""
}
