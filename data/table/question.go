package table

import (
	"fmt"
	"slices"
	"strings"

	"bplab/data/phrase"
	"bplab/data/table/internal/cell"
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

func unclear() phrase.Phrase { return phrase.New("it is unclear which column is the label") }

// ask returns the error that offers the columns that could be the label.
func (g *grid) ask(why phrase.Phrase) error { return question(why, g.candidates()) }

func question(why phrase.Phrase, candidates []Candidate) error {
	if len(candidates) == 0 {
		return phrase.Errorf("%s; add a column of classes, or name the label with --label", why)
	}
	return &UnclearLabel{candidates, why, offer(why, candidates)}
}

func offer(why phrase.Phrase, candidates []Candidate) phrase.Phrase {
	return phrase.New("%s; name the label with --label and one of these numbers: %s", why, listCandidates(candidates))
}

// askInsteadOf also says what is wrong with the column where a label is expected.
// Measurements there are nothing strange, so the candidates come before them.
func (g *grid) askInsteadOf(expected *column) error {
	why, candidates := g.whyNoLabel(expected), g.candidates()
	if why.IsZero() {
		why = unclear()
	}
	if len(candidates) == 0 || !g.isContinuous(expected) {
		return question(why, candidates)
	}
	withAside := func(start phrase.Phrase) phrase.Phrase {
		return phrase.New("%s; %s would be a continuous target, and bplab only classifies", start, expected.mention())
	}
	return &UnclearLabel{candidates, withAside(unclear()), withAside(offer(unclear(), candidates))}
}

// candidates returns the columns that could be the label, the likeliest first.
func (g *grid) candidates() []Candidate {
	const mostCandidates, mostExamples = 100, 4
	columns := g.columnsWhere((*column).inUse)
	var offered []*column
	ranks := map[*column][]int{}
	for i, c := range columns {
		isFirst, isLast, named := i == 0, i == len(columns)-1, naming.SuggestsLabel(c.name)
		if len(offered) >= mostCandidates && !isLast && !named {
			continue // to weigh every pixel of a large file is slow
		}
		if fit := g.fitness(c); fit != unfit {
			offered = append(offered, c)
			ranks[c] = []int{oneIf(named), int(fit), oneIf(isFirst || isLast), oneIf(!c.isNumeric()), oneIf(isLast)}
		}
	}
	slices.SortStableFunc(offered, func(a, b *column) int { return slices.Compare(ranks[b], ranks[a]) })
	var candidates []Candidate
	for _, c := range offered[:min(len(offered), mostCandidates)] {
		names := namesOf(g.categories(c))
		candidate := Candidate{Number: c.index + 1, Name: c.name, Classes: len(names)}
		for _, name := range names[:min(len(names), mostExamples)] {
			candidate.Examples = append(candidate.Examples, cell.Excerpt(name))
		}
		candidates = append(candidates, candidate)
	}
	return candidates
}

func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

// listCandidates shows the values of the likeliest, and cuts only the tail.
func listCandidates(candidates []Candidate) string {
	const withValues, most = 4, 12
	var items []string
	for i, c := range candidates {
		switch {
		case i < withValues:
			items = append(items, c.withValues())
		case i < most:
			items = append(items, numberAndName(c.Number-1, c.Name))
		case i == most:
			items = append(items, "…")
		}
	}
	return strings.Join(items, ", ")
}

func (c Candidate) withValues() string {
	const most = 3
	text := strings.Join(c.Examples[:min(len(c.Examples), most)], "/")
	if c.Classes > most {
		text += "/…"
	}
	if c.Name != "" {
		text = cell.Excerpt(c.Name) + ": " + text
	}
	return fmt.Sprintf("%d (%s)", c.Number, text)
}
