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

// builtinSettings returns a built-in set's defaults, and for other data those that do not depend on it.
func builtinSettings(source Source) Settings {
	d := builtinDefaults[source.Data]
	s := Settings{
		Source: source, Orders: []data.Order{data.Sequential, data.Interleaved},
		Hidden: d.hidden, Epochs: d.epochs, Eta: d.eta, Goal: d.goal, oneHotGoal: d.goal,
		Seed: 1, HoldOut: 0.3, Init: [2]float64{-0.5, 0.5}, Pace: AutoPace,
	}
	if source.Data == "xor" {
		s.HoldOut = 0 // four rows have none to spare
	}
	return s
}

// Defaults returns the settings that this data brings. A user's table gets them from its size and its classes.
func (d *Dataset) Defaults() Settings {
	s := builtinSettings(d.Source)
	if _, builtin := d.Source.Builtin(); builtin {
		return s
	}
	// About as many units as inputs or classes, and some 30,000 updates or more.
	s.Hidden = firstAtLeast(max(min(len(data.Inputs(d.Columns))/2, 32), len(d.Classes)), 8, 16, 32, 64)
	s.Epochs = firstAtLeast(30_000/d.Rows(), 100, 200, 500, 1000, 2000)
	if d.Rows() > 5000 {
		s.Epochs = 20
	}

	// Where one class has nearly all rows, ignoring the inputs scores well, so the goal must lie below that.
	guessing := 0.5
	for _, class := range d.Classes {
		share := float64(class.Rows) / float64(d.Rows())
		guessing -= float64(share * share / 2)
	}
	for _, s.Goal = range []float64{0.05, 0.02, 0.01, 0.005, 0.002, 0.001, 0.0001} {
		if s.Goal <= guessing/2 {
			break
		}
	}
	s.Eta, s.oneHotGoal = 0.5, s.Goal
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
