package form

import (
	"encoding/binary"
	"math/bits"
)

// splitAt appends the cells between the separators. It is the inner loop of
// reading a large file, so it looks at 64 bytes at a time: byte by byte, the
// processor guesses wrong at every cell of uneven length.
func splitAt(cells [][]byte, line []byte, separator byte) [][]byte {
	start := 0
	for at := 0; at < len(line) && len(cells) <= MaxColumns; at += 64 {
		var block [64]byte
		copy(block[:], line[at:])
		for found := positions(&block, separator); found != 0; found &= found - 1 {
			end := at + bits.TrailingZeros64(found)
			cells, start = append(cells, line[start:end]), end+1
		}
	}
	return append(cells, line[start:])
}

// positions sets bit i of its result where block[i] is b.
func positions(block *[64]byte, b byte) (found uint64) {
	const (
		eachByte = 0x0101010101010101
		lowSeven = 0x7F * eachByte
		gather   = 0x0102040810204080 // multiplies the low bits of 8 bytes into the top byte
	)
	for i := 0; i < len(block); i += 8 {
		x := binary.LittleEndian.Uint64(block[i:]) ^ uint64(b)*eachByte // 0 in each byte that is b
		isZero := ^((x&lowSeven + lowSeven) | x) >> 7 & eachByte
		found |= isZero * gather >> 56 << i
	}
	return found
}
