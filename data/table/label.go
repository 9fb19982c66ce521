package table

import (
	"slices"

	"bplab/data/phrase"
	"bplab/data/table/internal/cell"
	"bplab/data/table/internal/form"
	"bplab/data/table/internal/naming"
)

// A Candidate is a column that could be the label.
type Candidate struct {
	Number   int // from 1
	Name     string
	Classes  int
	Examples []string
}

// UnclearLabel is the error for a file in which the user must name the label.
type UnclearLabel struct {
	Candidates []Candidate   // the likeliest first
	Why        phrase.Phrase // the reason alone, to show above a list of the candidates
	phrase.Phrase
}

// Unwrap returns the sentence, for those who do not show the candidates.
func (u *UnclearLabel) Unwrap() error { return u.Phrase }

// findLabel returns the column that the user chose, or that its name, the
// file's form or its place marks as the label.
func (g *grid) findLabel(choice string) (*column, error) {
	if choice != "" {
		c, err := g.findColumn("--label", choice)
		if err == nil && c.leftOut.Format == ignored().Format {
			return nil, phrase.Errorf("%s is named by both --label and --ignore: drop one of them", c.mention())
		}
		return c, err
	}
	if named := g.columnsWhere(func(c *column) bool { return c.inUse() && naming.IsLabel(c.name) }); len(named) > 0 {
		return g.chooseAmongNamed(named)
	}
	last := g.columns[len(g.columns)-1]
	if (g.file.Kind == form.ARFF || g.classNames != nil) && last.inUse() {
		return last, nil
	}
	return g.chooseEnd()
}

// chooseAmongNamed takes the one with words, if the others are its copies.
func (g *grid) chooseAmongNamed(named []*column) (*column, error) {
	if len(named) == 1 {
		return named[0], nil
	}
	fit := slices.DeleteFunc(slices.Clone(named), func(c *column) bool { return g.fitness(c) == unfit })
	if len(fit) == 0 {
		return named[len(named)-1], nil // codeLabel says what is wrong with it
	}
	best := fit[max(0, slices.IndexFunc(fit, func(c *column) bool { return !c.isNumeric() }))]
	if slices.ContainsFunc(fit, func(c *column) bool { return c != best && !g.areCopies(c, best) }) {
		return nil, g.ask(unclear(), fit)
	}
	return best, nil
}

// chooseEnd takes the first or the last column, if only one of them will do.
func (g *grid) chooseEnd() (*column, error) {
	columns := g.columnsWhere(func(c *column) bool {
		return c.inUse() && (2*c.filled() > len(g.rows) || naming.SuggestsLabel(c.name))
	})
	if len(columns) == 0 {
		return nil, g.ask(phrase.Phrase{}, nil)
	}
	first, last := columns[0], columns[len(columns)-1]
	firstFit, lastFit := g.fitness(first), g.fitness(last)
	backwards := slices.Clone(columns)
	slices.Reverse(backwards)
	block := g.oneHotBlock(backwards)
	if block == nil && lastFit != likely {
		block = g.oneHotBlock(columns)
	}
	switch {
	case block != nil:
		return nil, phrase.Errorf("columns %s look like a one-hot label: replace them by one column that names the class, or if they are inputs, name the label with --label", listColumns(block))
	case naming.SuggestsLabel(last.name):
		return last, nil
	case lastFit == likely && (firstFit != likely || first == last || g.areCopies(first, last)):
		return last, nil
	case firstFit == likely && lastFit == unfit && !g.isLoneClass(last) && !naming.IsAmount(last.name):
		return first, nil
	case lastFit == unfit:
		return nil, g.ask(g.whyNoLabel(last), nil)
	case firstFit == likely && naming.SuggestsLabel(first.name):
		return nil, g.ask(unclear(), []*column{first, last})
	}
	return nil, g.ask(unclear(), []*column{last, first})
}

// isLoneClass reports whether c may be the label of a table with one class.
func (g *grid) isLoneClass(c *column) bool { return !c.isNumeric() && len(g.categories(c)) == 1 }

func unclear() phrase.Phrase { return phrase.New("it is unclear which column is the label") }

// A fitness is how well a column would do as the label.
type fitness int

const (
	unfit    fitness = iota
	possible         // but not to be taken without asking
	likely
)

func (g *grid) fitness(c *column) fitness {
	const mostLikelyClasses = 30
	if !g.whyNoLabel(c).IsZero() {
		return unfit
	}
	classes := len(g.categories(c))
	switch {
	case c.numbers > c.wordCells && (c.fractions > 0 || 2*classes > max(c.numbers, 4)):
		return unfit
	case naming.IsInput(c.name), c.numbers > c.wordCells && classes > mostLikelyClasses, 2*c.filled() <= len(g.rows):
		return possible
	}
	return likely
}

// ask returns the error that offers the favourites, and then the other columns
// that could be the label.
func (g *grid) ask(why phrase.Phrase, favourites []*column) error {
	const mostCandidates, mostExamples = 100, 4
	var offered []*column
	var candidates []Candidate
	for _, c := range slices.Concat(favourites, g.columns) {
		if len(offered) == mostCandidates || slices.Contains(offered, c) || !c.inUse() || g.fitness(c) == unfit {
			continue
		}
		names := namesOf(g.categories(c))
		candidate := Candidate{Number: c.index + 1, Name: c.name, Classes: len(names)}
		for _, name := range names[:min(len(names), mostExamples)] {
			candidate.Examples = append(candidate.Examples, cell.Excerpt(name))
		}
		offered, candidates = append(offered, c), append(candidates, candidate)
	}
	if why.IsZero() {
		why = unclear()
	}
	if len(offered) == 0 {
		return phrase.Errorf("%s; add a column of classes, or name the label with --label", why)
	}
	return &UnclearLabel{candidates, why, phrase.New("%s; name the label with --label and one of these numbers: %s", why, listColumns(offered))}
}

// oneHotBlock returns the columns at the start of the list in which each row
// has a single 1, or nil. A few rows may have none.
func (g *grid) oneHotBlock(columns []*column) []*column {
	taken, ones := make([]bool, len(g.rows)), 0
	size := 0
	for _, c := range columns {
		if !c.isWhole() || c.low != 0 || c.high != 1 {
			break
		}
		var marked []int
		for r, row := range g.rows {
			if row[c.index] == 1 {
				marked = append(marked, r)
			}
		}
		if slices.ContainsFunc(marked, func(r int) bool { return taken[r] }) {
			break
		}
		for _, r := range marked {
			taken[r] = true
		}
		ones += len(marked)
		size++
	}
	if size < 2 || 100*ones < 95*len(g.rows) {
		return nil
	}
	return slices.SortedFunc(slices.Values(columns[:size]), func(a, b *column) int { return a.index - b.index })
}
