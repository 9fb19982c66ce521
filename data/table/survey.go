package table

import (
	"math"

	"bplab/data/table/internal/cell"
)

// A survey sums up the cells of a column.
type survey struct {
	numbers   int  // cells that are numbers
	fractions int  // numbers that are not whole
	rises     bool // every number is above the one before
	low, high float64
	last      float64

	wordCells int // cells that are words
	spellings int // different words
	blanks    int // of wordCells, those that mean "missing" among numbers
}

func (s *survey) filled() int { return s.numbers + s.wordCells }

// isNumeric reports whether a column has numbers, and no words but blanks.
func (s *survey) isNumeric() bool { return s.numbers > 0 && s.wordCells == s.blanks }

func (s *survey) isWhole() bool { return s.isNumeric() && s.fractions == 0 }

func (s *survey) isConstant() bool { return s.isNumeric() && s.low == s.high }

// surveyColumns goes row by row, the order in which the cells lie in memory.
func (g *grid) surveyColumns() {
	surveys := make([]survey, len(g.columns))
	for i, c := range g.columns {
		surveys[i] = survey{rises: true, low: math.Inf(1), high: math.Inf(-1), last: math.Inf(-1)}
		for w := range c.words {
			c.words[w].count = 0
		}
	}
	for _, row := range g.rows {
		for i, value := range row[:len(surveys)] {
			if !math.IsNaN(value) {
				surveys[i].addNumber(value)
			} else if index, ok := wordIndex(value); ok {
				g.columns[i].words[index].count++
			}
		}
	}
	for i, c := range g.columns {
		c.survey = surveys[i]
		for _, w := range c.words {
			c.wordCells += w.count
			c.spellings += min(w.count, 1)
			if cell.IsMissingNumber(w.text) {
				c.blanks += w.count
			}
		}
	}
}

func (s *survey) addNumber(value float64) {
	s.numbers++
	if value != math.Trunc(value) {
		s.fractions++
	}
	if s.rises && value <= s.last {
		s.rises = false
	}
	if value < s.low {
		s.low = value
	}
	if value > s.high {
		s.high = value
	}
	s.last = value
}

// isMissing reports whether a cell of this column has no value.
func (c *column) isMissing(value float64) bool {
	_, isWord := wordIndex(value)
	return math.IsNaN(value) && (!isWord || c.isNumeric())
}

// distinctNumbers counts the different numbers in a column, up to most + 1.
func (g *grid) distinctNumbers(c *column, most int) int {
	seen := map[float64]bool{}
	for _, row := range g.rows {
		if value := row[c.index]; !math.IsNaN(value) {
			if seen[value] = true; len(seen) > most {
				break
			}
		}
	}
	return len(seen)
}
