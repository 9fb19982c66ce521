package model

import (
	"context"

	"bplab/data/phrase"
)

// A Grid is the settings that a sweep tries: every η with every hidden layer.
type Grid struct {
	Etas    []float64
	Hiddens []int
	Seeds   int
}

// Swept names the options that a grid overrides.
var Swept = []string{"eta", "eta-at", "hidden", "weights"}

// DefaultGrid spans the textbook's η and well past it.
var DefaultGrid = Grid{Etas: []float64{0.1, 0.2, 0.5, 1, 2, 5}, Hiddens: []int{1, 2, 4, 8, 16, 32}, Seeds: 20}

// ParseGrid reads a grid's values from typed lists.
func ParseGrid(etas, hiddens string) (g Grid, err error) {
	if g.Etas, err = parseList("etas", etas, etaRange, parseEta); err != nil {
		return g, err
	}
	g.Hiddens, err = parseList("hiddens", hiddens, WholeNumbers(0, MaxHidden), func(hidden *int, text string) bool {
		return ParseWhole(hidden, text, 0, MaxHidden)
	})
	return g, err
}

func parseList[T int | float64](flag, text string, each phrase.Phrase, parse func(*T, string) bool) ([]T, error) {
	items := List(text)
	values, right := make([]T, len(items)), len(items) >= 1 && len(items) <= MaxGridValues
	for i, item := range items {
		right = right && parse(&values[i], item)
	}
	if !right {
		return nil, BadValue(flag, text, phrase.New("1 to %d values with commas between, each %s", MaxGridValues, each))
	}
	return values, nil
}

// Cell returns the experiment at one place in the grid. Its η is constant and
// its start weights are random, since a file fits only one shape.
func (g *Grid) Cell(e Experiment, eta, hidden int) Experiment {
	e.Eta, e.EtaAt, e.Hidden = g.Etas[eta], nil, g.Hiddens[hidden]
	e.Weights, e.Given = "", nil
	return e
}

// Sweep returns a study without bands for each cell, by η and then by hidden
// units. It also hands each to arrived, from any goroutine, as soon as it is
// complete; arrived and progress may be nil.
func Sweep(ctx context.Context, e Experiment, g Grid, progress Progress, arrived func(cell int, s *Study)) ([]*Study, error) {
	var studies []*Study
	for eta := range g.Etas {
		for hidden := range g.Hiddens {
			cell := g.Cell(e, eta, hidden)
			if err := cell.Check(); err != nil {
				return nil, err
			}
			studies = append(studies, newStudy(cell, g.Seeds, nil))
		}
	}
	return studies, runStudies(ctx, studies, progress, func(cell int) {
		if arrived != nil {
			arrived(cell, studies[cell])
		}
	})
}
