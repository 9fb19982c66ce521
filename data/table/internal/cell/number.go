package cell

import (
	"bytes"
	"math"
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/text/width"
)

// largest leaves room to add up a column without reaching infinity.
const largest = 1e300

// exactPowers are the powers of ten by which up to 15 digits divide with one
// rounding, so that the result equals strconv's.
var exactPowers = [...]float64{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15}

// PlainNumber parses a number as programs write it, with the given decimal
// mark. Nearly every cell of a large file takes this path.
func PlainNumber(text []byte, mark byte) (float64, bool) {
	if len(text) == 0 || len(text) >= len(exactPowers) {
		return longNumber(text, mark)
	}
	digits, sign := text, 1.0
	if text[0] == '-' {
		digits, sign = text[1:], -1
	}
	whole, markAt := int64(0), -1
	for i, b := range digits {
		switch {
		case '0' <= b && b <= '9':
			whole = whole*10 + int64(b-'0')
		case b == mark && markAt < 0:
			markAt = i
		default:
			return longNumber(text, mark)
		}
	}
	if markAt < 0 {
		return sign * float64(whole), len(digits) > 0
	}
	return sign * float64(whole) / exactPowers[len(digits)-1-markAt], len(digits) > 1
}

// longNumber hands strconv the decimal numbers alone: it would also take
// "nan", "inf" and hexadecimal.
func longNumber(text []byte, mark byte) (float64, bool) {
	var buffer [32]byte
	number := append(buffer[:0], bytes.TrimSpace(text)...)
	for i, b := range number {
		switch {
		case '0' <= b && b <= '9', b == '-', b == '+', i > 0 && (b == 'e' || b == 'E'):
		case b == mark:
			number[i] = '.'
		default:
			return 0, false
		}
	}
	if len(number) == 0 {
		return 0, false
	}
	value, err := strconv.ParseFloat(string(number), 64)
	return value, err == nil && math.Abs(value) <= largest
}

var (
	groupedForPoint = regexp.MustCompile(`^[-+]?[1-9]\d{0,2}((,\d{3})+|( \d{3})+|('\d{3})+)(\.\d*)?$`)
	groupedForComma = regexp.MustCompile(`^[-+]?[1-9]\d{0,2}((\.\d{3})+|( \d{3})+|('\d{3})+)(,\d*)?$`)
	infinity        = regexp.MustCompile(`(?i)^[-+−]?(inf|infinity|∞|1\.#inf|[\d.]+e\+?\d{3,})$`)
)

// typedNumber parses a number as people type it: with separators between the
// thousands, full-width digits, a typographic minus or an accountant's brackets.
func typedNumber(text string, mark byte) (float64, bool) {
	text = strings.Replace(width.Fold.String(text), "−", "-", 1)
	if len(text) > 2 && text[0] == '(' && text[len(text)-1] == ')' {
		text = "-" + text[1:len(text)-1]
	}
	if value, ok := PlainNumber([]byte(text), mark); ok {
		return value, true
	}
	grouped := groupedForPoint
	if mark == ',' {
		grouped = groupedForComma
	}
	if !grouped.MatchString(text) {
		return 0, false
	}
	return PlainNumber(bytes.Map(func(r rune) rune {
		if r != rune(mark) && strings.ContainsRune(",. '", r) {
			return -1
		}
		return r
	}, []byte(text)), mark)
}

// IsInfinite reports whether a tidy text that is no number is an infinity, or
// too large to compute with.
func IsInfinite(text string) bool { return infinity.MatchString(text) }

// Spell writes a number in the shortest way that reads back the same.
func Spell(value float64) string {
	size := math.Abs(value)
	switch {
	case size == 0:
		return "0"
	case size < 1e-6 || size >= 1e21:
		return strconv.FormatFloat(value, 'g', -1, 64)
	}
	return strconv.FormatFloat(value, 'f', -1, 64)
}
