package model

import "bplab/data"

const singleOutputGoal = 0.01

// builtinDefaults are settings under which at least one lane visibly learns.
var builtinDefaults = map[string]struct {
	hidden, epochs int
	eta, goal      float64
}{
	"iris":     {8, 200, 0.5, 0.05},
	"wine":     {8, 100, 0.5, 0.02},
	"cancer":   {12, 100, 0.5, 0.03},
	"digits":   {32, 60, 0.5, 0.02},
	"penguins": {8, 60, 0.5, 0.02},
	"xor":      {8, 1000, 2, 0.01},
	"moons":    {8, 2000, 0.5, 0.03},
	"circles":  {8, 400, 2, 0.02},
	"spiral":   {16, 3000, 0.5, 0.05},
	"cells":    {12, 200, 0.5, 0.05},
}

// Defaults returns the settings that a data set brings. A user's table gets
// them from its size.
func Defaults(source Source, rows, inputs, classes int) Settings {
	s := Settings{
		Source: source, Orders: []data.Order{data.Sequential, data.Interleaved},
		Eta: 0.5, Goal: 0.05, Seed: 1, HoldOut: 0.3, Init: [2]float64{-0.5, 0.5}, Pace: AutoPace,
	}
	if d, ok := builtinDefaults[source.Data]; ok {
		s.Hidden, s.Epochs, s.Eta, s.Goal = d.hidden, d.epochs, d.eta, d.goal
		if source.Data == "xor" {
			s.HoldOut = 0 // four rows have none to spare
		}
		return s
	}
	// About as many units as inputs or classes, and some 30,000 updates or more.
	s.Hidden = firstAtLeast(max(min(inputs/2, 32), classes), 8, 16, 32, 64)
	s.Epochs = firstAtLeast(30_000/max(rows, 1), 100, 200, 500, 1000, 2000)
	if rows > 5000 {
		s.Epochs = 20
	}
	return s
}

func firstAtLeast(wanted int, ladder ...int) int {
	for _, rung := range ladder {
		if rung >= wanted {
			return rung
		}
	}
	return ladder[len(ladder)-1]
}

// Defaults returns the settings that this data brings.
func (d *Dataset) Defaults() Settings {
	return Defaults(d.Source, d.Rows(), len(data.Inputs(d.Columns)), len(d.Classes))
}
