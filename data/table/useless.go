package table

import (
	"math"
	"slices"

	"bplab/data/phrase"
	"bplab/data/table/internal/cell"
	"bplab/data/table/internal/naming"
)

func (c *column) inUse() bool { return c.leftOut.IsZero() }

// ignore leaves out the columns that the user names.
func (g *grid) ignore(names []string) error {
	for _, name := range names {
		c, err := g.findColumn("--ignore", name)
		if err != nil {
			return err
		}
		c.leftOut = ignored()
	}
	return nil
}

func ignored() phrase.Phrase { return phrase.New("named by --ignore") }

// leaveOutUseless finds the columns from which nothing, or too much, can be learnt.
func (g *grid) leaveOutUseless() {
	first := slices.IndexFunc(g.columns, func(c *column) bool { return c.filled() > 0 })
	for i, c := range g.columns {
		if c.inUse() {
			c.leftOut = g.whyUseless(c, i == first)
		}
	}
}

func (g *grid) whyUseless(c *column, isFirst bool) phrase.Phrase {
	switch {
	case c.filled() == 0:
		return empty()
	case naming.IsLabel(c.name), c.index == len(g.columns)-1 && naming.SuggestsLabel(c.name):
		return phrase.Phrase{}
	case g.isRowNumbers(c, isFirst), naming.SuggestsID(c.name) && g.countsWithinGroups(c):
		return phrase.New("row numbers, which can give the class away")
	case g.isID(c, isFirst):
		return phrase.New("ids, which can give the class away")
	case g.hasHeader && c.name == "" && 2*c.filled() < len(g.rows):
		return phrase.New("no name, and mostly empty")
	case naming.IsRemark(c.name) && !c.isNumeric():
		return phrase.New("remarks")
	case c.isDates():
		return phrase.New("dates or times")
	case c.isFreeText():
		return phrase.New("free text: most of its values differ")
	case g.hasScatteredValues(c):
		return phrase.New("free text: many values, with few rows each")
	}
	return phrase.Phrase{}
}

func empty() phrase.Phrase { return phrase.New("empty") }

// isRowNumbers asks for more rows the more easily a measure could look the same.
func (g *grid) isRowNumbers(c *column, isFirst bool) bool {
	// With two columns, the numbers 1, 2, 3 are all there is to learn from.
	if !c.isWhole() || len(g.columns) == 2 && c.name != "" {
		return false
	}
	n := c.numbers
	gapless := c.high-c.low+1 == float64(n)
	switch {
	case isFirst && c.rises:
		return n >= 30 || gapless && (n >= 8 || n >= 4 && c.name == "" && (c.low == 0 || c.low == 1))
	case gapless && n >= 12:
		return c.rises || n >= 20 && g.distinctNumbers(c, n) == n
	}
	return false
}

// countsWithinGroups recognises 1, 2, 3, …, 1, 2, 3, …. Hours and the points of
// a grid run so too, so this is not enough without a telling name.
func (g *grid) countsWithinGroups(c *column) bool {
	const shortestGroups = 5 // on average
	if !c.isWhole() || c.low != 0 && c.low != 1 {
		return false
	}
	groups, previous := 0, math.NaN()
	for _, row := range g.rows {
		value := row[c.index]
		if value == c.low {
			groups++
		} else if value != previous+1 {
			return false
		}
		previous = value
	}
	return groups > 1 && c.numbers >= shortestGroups*groups
}

func (g *grid) isID(c *column, isFirst bool) bool {
	mostlyDiffer := func() bool {
		return c.fractions == 0 && 10*(c.spellings+g.distinctNumbers(c, c.numbers)) >= 9*min(c.filled(), mostWords)
	}
	switch {
	case naming.IsID(c.name):
		return c.fractions == 0
	case naming.SuggestsID(c.name), isFirst && g.hasHeader && c.name == "":
		return mostlyDiffer()
	case isFirst && !g.hasHeader && c.isWhole() && c.numbers >= 10:
		// Without a name, only their length tells ids from measures.
		const shortestID = 100_000
		long := 0
		for _, row := range g.rows {
			if row[c.index] >= shortestID {
				long++
			}
		}
		return 2*long > c.numbers && mostlyDiffer()
	}
	return false
}

func (c *column) isDates() bool {
	if c.wordCells <= c.numbers || c.isNominal() {
		return false
	}
	dates := 0
	for _, w := range c.words {
		if cell.IsDate(w.text) {
			dates++
		}
	}
	return 2*dates > len(c.words)
}

// isFreeText also covers codes, of which some happen to be all digits. Words
// among measurements are a mistake to report instead.
func (c *column) isFreeText() bool {
	const manyWords, fewWords = 10, 5
	switch {
	case c.declared.Numeric, 10*c.wordCells < c.filled(), 10*c.fractions > c.numbers && c.numbers > c.wordCells:
		return false
	case c.hasAmbiguous():
		return false
	case c.spellings > mostWords:
		return true
	case c.spellings > manyWords:
		return 2*c.spellings > c.wordCells
	}
	return c.spellings >= fewWords && c.spellings == c.filled()
}

// hasScatteredValues finds texts such as addresses, which recur too seldom to
// learn from and would each take an input.
func (g *grid) hasScatteredValues(c *column) bool {
	const manyValues, fewRowsEach = 100, 5
	if c.isNumeric() || c.declared.Numeric || c.hasAmbiguous() || !c.declared.Text && c.numbers > c.wordCells {
		return false
	}
	values := c.spellings + g.distinctNumbers(c, c.numbers)
	return values > manyValues && fewRowsEach*values > c.filled()
}

// areCopies reports whether two columns sort the rows into the same groups.
func (g *grid) areCopies(a, b *column) bool {
	aKeys, bKeys := a.keys(), b.keys()
	aToB, bToA := map[string]string{}, map[string]string{}
	aTicks := g.isTicks(a) // then its missing cells are a group too
	shared, previous := 0, [2]uint64{}
	for _, row := range g.rows {
		if a.isMissing(row[a.index]) && !aTicks || b.isMissing(row[b.index]) {
			continue
		}
		shared++
		pair := [2]uint64{math.Float64bits(row[a.index]), math.Float64bits(row[b.index])}
		if shared > 1 && pair == previous {
			continue // saves most of the work in a file sorted by class
		}
		previous = pair
		aKey, bKey := aKeys(row[a.index]), bKeys(row[b.index])
		if seen, ok := aToB[aKey]; ok && seen != bKey {
			return false
		}
		if seen, ok := bToA[bKey]; ok && seen != aKey {
			return false
		}
		if aToB[aKey], bToA[bKey] = bKey, aKey; len(aToB) > MaxClasses {
			return false
		}
	}
	const enoughRows = 8 // in fewer, it happens by chance
	return len(aToB) > 1 && shared >= max(enoughRows, 2*len(aToB)) && 2*shared > len(g.rows)
}

// leaveOutCopies finds the columns that are the label under other names.
func (g *grid) leaveOutCopies(label *column) {
	for _, c := range g.columns {
		if c != label && c.inUse() && (!c.isConstant() || g.isTicks(c)) && g.areCopies(c, label) {
			c.leftOut = phrase.New("a copy of the label")
		}
	}
}
