package sheet

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"unicode/utf16"

	"github.com/richardlehane/mscfb"
)

// An .xls file is a compound file ([MS-CFB]) whose Workbook stream holds the records.
const (
	compoundMagic = "\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
	sectorSize    = 512
	idsPerSector  = sectorSize / 4
	idsInHeader   = 109
	// A shorter stream would have to live in the mini stream.
	miniCutoff = 4096

	indexSector = 0xFFFFFFFC // DIFSECT
	tableSector = 0xFFFFFFFD // FATSECT
	endOfChain  = 0xFFFFFFFE
	noSector    = 0xFFFFFFFF
)

var (
	errEncrypted = errors.New("it is protected by a password; save a copy without one")
	errOldExcel  = errors.New("it is older than Excel 97; open it and save it as .xlsx or .xls")
	errNoSheets  = errors.New("it is not a workbook: it has no sheets")
)

func workbookStream(data []byte) ([]byte, error) {
	if err := checkSectorCounts(data); err != nil {
		return nil, err
	}
	doc, err := mscfb.New(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("%w: %w", errDamaged, err)
	}
	missing := errNoSheets
	for _, entry := range doc.File {
		switch {
		case len(entry.Path) > 0:
		case entry.Name == "EncryptedPackage":
			missing = errEncrypted
		case entry.Name == "Book":
			missing = errOldExcel
		case entry.Name == "Workbook" || entry.Name == "WORKBOOK":
			stream, err := io.ReadAll(io.LimitReader(entry, int64(len(data))))
			if err != nil {
				return nil, fmt.Errorf("%w: %w", errDamaged, err)
			}
			return stream, nil
		}
	}
	return nil, missing
}

// checkSectorCounts refuses counts that the file is too short to hold, as
// mscfb allocates by them.
func checkSectorCounts(data []byte) error {
	if len(data) < sectorSize {
		return errDamaged
	}
	for _, at := range []int{40, 44, 64, 72} {
		if int64(binary.LittleEndian.Uint32(data[at:])) > int64(len(data)/sectorSize) {
			return errDamaged
		}
	}
	return nil
}

// compoundFile wraps a Workbook stream. Its sectors are the stream, the
// directory, the allocation table, then the index of that table.
func compoundFile(stream []byte) []byte {
	size := max(len(stream), miniCutoff)
	directory := (size + sectorSize - 1) / sectorSize
	tables, indexes := 0, 0
	for tables*idsPerSector < directory+1+tables+indexes {
		tables++
		indexes = (max(0, tables-idsInHeader) + idsPerSector - 2) / (idsPerSector - 1)
	}
	firstTable := directory + 1
	firstIndex := firstTable + tables
	tableID := func(i int) uint32 {
		if i < tables {
			return uint32(firstTable + i)
		}
		return noSector
	}
	indexID := func(i int) uint32 {
		if i < indexes {
			return uint32(firstIndex + i)
		}
		return endOfChain
	}

	out := fields(compoundMagic).zeros(16).u16(0x3E, 3, 0xFFFE, 9, 6).zeros(6).
		u32(0, uint32(tables), uint32(directory), 0, miniCutoff, endOfChain, 0, indexID(0), uint32(indexes))
	for i := range idsInHeader {
		out = out.u32(tableID(i))
	}
	out = append(out, stream...).zeros(directory*sectorSize - len(stream))
	const rootEntry, streamEntry = 5, 2
	out = out.entry("Root Entry", rootEntry, 1, endOfChain, 0).entry("Workbook", streamEntry, noSector, 0, size).
		entry("", 0, noSector, 0, 0).entry("", 0, noSector, 0, 0)
	for id := range tables * idsPerSector {
		switch {
		case id < directory-1:
			out = out.u32(uint32(id + 1))
		case id < firstTable:
			out = out.u32(endOfChain)
		case id < firstIndex:
			out = out.u32(tableSector)
		case id < firstIndex+indexes:
			out = out.u32(indexSector)
		default:
			out = out.u32(noSector)
		}
	}
	for i := range indexes {
		for j := range idsPerSector - 1 {
			out = out.u32(tableID(idsInHeader + i*(idsPerSector-1) + j))
		}
		out = out.u32(indexID(i + 1))
	}
	return out
}

// entry appends a directory entry that has no siblings.
func (f fields) entry(name string, kind int, child, start uint32, size int) fields {
	nameBytes, colour := 0, 0
	if name != "" {
		nameBytes, colour = 2*len(name)+2, 1
	}
	return f.chars(utf16.Encode([]rune(name))).zeros(64-2*len(name)).u16(nameBytes).u8(kind, colour).
		u32(noSector, noSector, child).zeros(36).u32(start, uint32(size), 0)
}
