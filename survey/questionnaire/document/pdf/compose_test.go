package pdf

import (
	"strings"
	"testing"

	"canvass/survey/questionnaire/document"
)

// drawing reads each four bytes as a word or a rule somewhere on a page.
func drawing(data []byte) []page {
	texts := strings.Fields("Q1. why? 1 2 ○ and [ASK ALL] Yes .... x- Price")
	pages := []page{{number: 1, width: 595, height: 842}, {number: 2, width: 595, height: 842}}
	for ; len(data) >= 4; data = data[4:] {
		p := &pages[data[0]&1]
		x, y, extent := float64(data[1])*2, float64(data[2])*3, float64(data[3])
		switch data[0] >> 1 % 4 {
		case 0:
			p.rules = append(p.rules, box{x, y, x + 2*extent + 4, y + 1})
		case 1:
			p.rules = append(p.rules, box{x, y, x + 1, y + extent + 4})
		default:
			text, size := texts[int(data[3])%len(texts)], 6+float64(data[0]>>5)
			p.words = append(p.words, word{box: box{x, y, x + size*float64(len(text))/2, y + size}, text: text, size: size})
		}
	}
	return pages
}

func FuzzCompose(f *testing.F) {
	f.Add([]byte("\x84\x24\x28\x00\x84\x30\x28\x01\x84\x24\x2D\x0B\x84\x80\x2D\x04\x84\xA0\x2D\x04"))
	f.Add([]byte("\x00\x20\x20\x80\x00\x20\x30\x80\x02\x20\x20\x30\x02\x50\x20\x30\x02\xA0\x20\x30\x84\x24\x24\x08\x84\x60\x24\x02"))
	f.Fuzz(func(t *testing.T, data []byte) {
		blocks := compose(drawing(data))
		document.CountLines(blocks)
		for p := range document.Paragraphs(blocks) {
			if p.Empty() || p.Page < 1 {
				t.Errorf("paragraph %q is on page %d", p.Text(), p.Page)
			}
		}
	})
}
