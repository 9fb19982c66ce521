package form

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestFastSearchesEqualThoseOfPackageBytes(t *testing.T) {
	const alphabet = ",,,-+\xAC\x00\xFF0123456789" // with the comma's neighbours in value and in bits
	random := rand.New(rand.NewPCG(1, 1))
	for length := range 2500 {
		line := make([]byte, length)
		for i := range line {
			line[i] = alphabet[random.IntN(len(alphabet))]
		}
		for range min(length, random.IntN(3)) {
			line[random.IntN(length)] = "\r\n"[random.IntN(2)]
		}
		if got, want := splitAt(nil, line, ','), bytes.Split(line, []byte{','}); !slices.EqualFunc(got, want, bytes.Equal) {
			t.Fatalf("%q splits into %q", line, got)
		}
		if got, want := lineEnd(line), bytes.IndexAny(line, "\r\n"); got != want {
			t.Fatalf("the line in %q ends at %d, want %d", line, got, want)
		}
	}
}
