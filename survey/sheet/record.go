package sheet

import (
	"encoding/binary"
	"errors"
	"math"
	"unicode/utf16"
)

// Record types of BIFF8, named as in [MS-XLS].
const (
	recFormula    = 0x0006
	recEOF        = 0x000A
	recDate1904   = 0x0022
	recFilePass   = 0x002F
	recFont       = 0x0031
	recContinue   = 0x003C
	recWindow1    = 0x003D
	recCodePage   = 0x0042
	recBoundSheet = 0x0085
	recMulRK      = 0x00BD
	recMulBlank   = 0x00BE
	recObProj     = 0x00D3
	recRString    = 0x00D6
	recDBCell     = 0x00D7
	recXF         = 0x00E0
	recSST        = 0x00FC
	recLabelSST   = 0x00FD
	recExtSST     = 0x00FF
	recRRTabID    = 0x013D
	recDimensions = 0x0200
	recBlank      = 0x0201
	recNumber     = 0x0203
	recLabel      = 0x0204
	recBoolErr    = 0x0205
	recString     = 0x0207
	recRow        = 0x0208
	recIndex      = 0x020B
	recArray      = 0x0221
	recTable      = 0x0236
	recWindow2    = 0x023E
	recRK         = 0x027E
	recStyle      = 0x0293
	recFormat     = 0x041E
	recShrFmla    = 0x04BC
	recBOF        = 0x0809

	biff8         = 0x0600
	maxRecordData = 8224
)

var errDamaged = errors.New("the workbook is damaged or cut short")

// A record is one BIFF record with the Continue records that follow it.
type record struct {
	kind int
	data []byte
	more [][]byte
}

func (r record) size() int {
	n := 4 + len(r.data)
	for _, part := range r.more {
		n += 4 + len(part)
	}
	return n
}

// substream returns the records from the BOF at the start of stream to its
// EOF, embedded charts included, and their length in bytes.
func substream(stream []byte) ([]record, int, error) {
	var records []record
	for at, depth := 0, 0; at+4 <= len(stream); {
		kind := int(binary.LittleEndian.Uint16(stream[at:]))
		end := at + 4 + int(binary.LittleEndian.Uint16(stream[at+2:]))
		if end > len(stream) || at == 0 && kind != recBOF {
			break
		}
		data := stream[at+4 : end : end]
		at = end
		switch kind {
		case recContinue:
			last := &records[len(records)-1]
			last.more = append(last.more, data)
			continue
		case recBOF:
			depth++
		case recEOF:
			depth--
		}
		records = append(records, record{kind: kind, data: data})
		if depth == 0 {
			return records, at, nil
		}
	}
	return nil, 0, errDamaged
}

// A cursor reads a record's fields across its Continue records. Past the end
// it gives zeros and sets short.
type cursor struct {
	data  []byte
	more  [][]byte
	short bool
}

func (r record) cursor() *cursor { return &cursor{data: r.data, more: r.more} }

func (c *cursor) u8() int {
	for len(c.data) == 0 {
		if len(c.more) == 0 {
			c.short = true
			return 0
		}
		c.data, c.more = c.more[0], c.more[1:]
	}
	b := c.data[0]
	c.data = c.data[1:]
	return int(b)
}

func (c *cursor) u16() int    { return c.u8() | c.u8()<<8 }
func (c *cursor) u32() uint32 { return uint32(c.u16()) | uint32(c.u16())<<16 }
func (c *cursor) u64() uint64 { return uint64(c.u32()) | uint64(c.u32())<<32 }

// text reads a string of n characters, from its flags on.
func (c *cursor) text(n int) string {
	const wide, phonetic, rich = 1, 4, 8
	flags, trailer := c.u8(), int64(0)
	if flags&rich != 0 {
		trailer += 4 * int64(c.u16())
	}
	if flags&phonetic != 0 {
		trailer += int64(c.u32())
	}
	chars := make([]uint16, 0, min(n, len(c.data)))
	for len(chars) < n && !c.short {
		if len(c.data) == 0 {
			flags = c.u8() // each Continue record restates the width
		}
		char := c.u8()
		if flags&wide != 0 {
			char |= c.u8() << 8
		}
		chars = append(chars, uint16(char))
	}
	for ; trailer > 0 && !c.short; trailer-- {
		c.u8()
	}
	return string(utf16.Decode(chars))
}

// fields builds little-endian data.
type fields []byte

func (f fields) u8(values ...int) fields {
	for _, v := range values {
		f = append(f, byte(v))
	}
	return f
}

func (f fields) u16(values ...int) fields {
	for _, v := range values {
		f = binary.LittleEndian.AppendUint16(f, uint16(v))
	}
	return f
}

func (f fields) u32(values ...uint32) fields {
	for _, v := range values {
		f = binary.LittleEndian.AppendUint32(f, v)
	}
	return f
}

func (f fields) float(v float64) fields {
	return binary.LittleEndian.AppendUint64(f, math.Float64bits(v))
}

func (f fields) zeros(n int) fields { return append(f, make([]byte, n)...) }

func (f fields) chars(chars []uint16) fields {
	for _, char := range chars {
		f = binary.LittleEndian.AppendUint16(f, char)
	}
	return f
}

// shortText appends a string whose length is one byte.
func (f fields) shortText(text string) fields {
	chars := utf16.Encode([]rune(text))
	return f.u8(len(chars), 1).chars(chars)
}

func (f fields) records(records []record) fields {
	for _, r := range records {
		f = append(f.u16(r.kind, len(r.data)), r.data...)
		for _, part := range r.more {
			f = append(f.u16(recContinue, len(part)), part...)
		}
	}
	return f
}
