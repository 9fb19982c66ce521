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

// DefaultGrid spans the textbook's η and well past it.
var DefaultGrid = Grid{Etas: []float64{0.1, 0.2, 0.5, 1, 2, 5}, Hiddens: []int{1, 2, 4, 8, 16, 32}, Seeds: 20}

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
	if cells := len(g.Etas) * len(g.Hiddens); cells > MaxSweepCells {
		return nil, WrongCall{phrase.New("--etas and --hiddens give %d cells and the limit is %d; list fewer", cells, MaxSweepCells)}
	}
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
