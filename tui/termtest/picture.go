package termtest

import (
	"fmt"
	"image/color"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	uv "github.com/charmbracelet/ultraviolet"
)

// The size of a cell in a picture, which suits DejaVu Sans Mono at 15 points.
const cellWidth, cellHeight, padding = 9, 18, 12

// Picture draws the screen into a PNG file. It needs ImageMagick and the DejaVu fonts.
func (t *Terminal) Picture(path string) {
	t.tb.Helper()
	t.Settle(300 * time.Millisecond)
	drawing := filepath.Join(t.tb.TempDir(), "screen.mvg")
	if err := os.WriteFile(drawing, []byte(t.drawing()), 0o600); err != nil {
		t.tb.Fatal(err)
	}
	if out, err := exec.Command("convert", "mvg:"+drawing, "-strip", "-depth", "8", path).CombinedOutput(); err != nil {
		t.tb.Fatalf("convert: %v\n%s", err, out)
	}
}

// Shot draws the screen as NAME.png in the folder $CANVASS_SHOTS, if that is
// set, so that a person can look through the screens that the tests reach.
func (t *Terminal) Shot(name string) {
	t.tb.Helper()
	if folder := os.Getenv("CANVASS_SHOTS"); folder != "" {
		t.Picture(filepath.Join(folder, name+".png"))
	}
}

// drawing describes the screen in ImageMagick's vector language.
func (t *Terminal) drawing() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	var ink, paper color.Color = color.RGBA{0xd8, 0xdb, 0xe0, 0xff}, color.RGBA{0x16, 0x18, 0x1d, 0xff}
	if t.light {
		ink, paper = color.RGBA{0x20, 0x22, 0x26, 0xff}, color.White
	}
	width, height := t.emulator.Width()*cellWidth+2*padding, t.emulator.Height()*cellHeight+2*padding
	var shapes, text strings.Builder
	fmt.Fprintf(&shapes, "viewbox 0 0 %d %d\nfont-size 15\nfill '%s' rectangle 0,0 %[1]d,%[2]d\n", width, height, hex(paper, paper))
	for y := range t.emulator.Height() {
		for x := range t.emulator.Width() {
			if cell := t.emulator.CellAt(x, y); cell != nil && cell.Width > 0 {
				drawCell(&shapes, &text, cell, x*cellWidth+padding, y*cellHeight+padding, ink, paper)
			}
		}
	}
	return shapes.String() + text.String()
}

func drawCell(shapes, text *strings.Builder, cell *uv.Cell, x, y int, ink, paper color.Color) {
	style := cell.Style
	fg, bg := ink, paper
	if style.Fg != nil {
		fg = style.Fg
	}
	if style.Bg != nil {
		bg = style.Bg
	}
	if style.Attrs&uv.AttrReverse != 0 {
		fg, bg = bg, fg
	}
	right := x + cell.Width*cellWidth - 1
	if bg != paper {
		fmt.Fprintf(shapes, "fill '%s' rectangle %d,%d %d,%d\n", hex(bg, bg), x, y, right, y+cellHeight-1)
	}
	fill, font := hex(fg, fg), "DejaVu-Sans-Mono"
	if style.Attrs&uv.AttrFaint != 0 {
		fill = hex(fg, bg)
	}
	if style.Underline != 0 {
		fmt.Fprintf(shapes, "fill '%s' line %d,%d %d,%[3]d\n", fill, x, y+cellHeight-2, right)
	}
	if cell.Width > 1 {
		font = "Noto-Sans-Mono-CJK-JP"
	} else if style.Attrs&uv.AttrBold != 0 {
		font += "-Bold"
	}
	if cell.Content != " " {
		quoted := strings.NewReplacer(`\`, `\\`, `'`, `\'`).Replace(cell.Content)
		fmt.Fprintf(text, "font '%s' fill '%s' text %d,%d '%s'\n", font, fill, x, y+cellHeight-4, quoted)
	}
}

// hex writes the colour halfway between two.
func hex(a, b color.Color) string {
	r1, g1, b1, _ := a.RGBA()
	r2, g2, b2, _ := b.RGBA()
	return fmt.Sprintf("#%02x%02x%02x", (r1+r2)>>9, (g1+g2)>>9, (b1+b2)>>9)
}
