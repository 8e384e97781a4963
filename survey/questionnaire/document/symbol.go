package document

import "strings"

// Symbol returns the character that a picture font such as Wingdings draws for
// a code. Files store those codes as letters or in Unicode's private area.
func Symbol(font string, code rune) rune {
	private := code >= 0xF000 && code <= 0xF0FF
	font = strings.ToLower(font)
	switch {
	case strings.Contains(font, "dings") && (private || code < 0x100):
		return dingbat(code&0xFF, strings.Contains(font, "2"))
	case !private:
		return code
	case code == 0xF0AE || code == 0xF0DE:
		return '→'
	case strings.Contains(font, "symbol") && code < 0xF040:
		return code & 0xFF
	}
	return dingbat(code&0xFF, false)
}

func dingbat(code rune, secondSet bool) rune {
	switch {
	case code == ' ':
		return ' '
	case secondSet && (code == 0xA3 || code == 0x2A || code == 0x30 || code == 0x35):
		return '☐'
	case secondSet && (code == 0x81 || code == 0x99 || code == 0x9A):
		return '○'
	}
	switch code {
	case 0x6F, 0x70, 0x71, 0x72, 0xA8, 0xFD, 0xFE:
		return '☐'
	case 0x6D, 0xA1, 0xA2, 0xA4:
		return '○'
	case 0xE0, 0xE8, 0xF0:
		return '→'
	}
	return '•'
}
