package words

import (
	"math"

	"bplab/data"
	"bplab/data/phrase"
	"bplab/model"
)

// largeGain is the ratio of epochs from which a gain is called large.
const largeGain = 1.5

// Rival names the other side of a duel.
func Rival(d model.Duel) phrase.Phrase {
	if d.Rival == data.Shuffled {
		return phrase.New("%s (the control)", Order(d.Rival))
	}
	return Order(d.Rival)
}

// cutOff reports whether one side mostly never arrived, so that only a bound on the speed-up is known.
func cutOff(d model.Duel) bool { return math.IsInf(d.SpeedUp, 1) || d.SpeedUp == 0 }

// DuelVerdict says what a duel shows, whichever side it favours.
func DuelVerdict(d model.Duel) phrase.Phrase {
	winner, gain := Order(d.Subject), d.SpeedUp
	if cutOff(d) {
		gain = d.Bound
	}
	if d.Losses > d.Wins {
		winner, gain = Order(d.Rival), 1/gain
	}
	switch {
	case d.Neither == d.Seeds():
		return phrase.New("no verdict, as no run reached the goal.")
	case d.Seeds() < model.FewestSeeds:
		return phrase.New("too few seeds to tell; it takes %d.", model.FewestSeeds)
	case !d.Clear:
		return phrase.New("no clear difference.")
	case gain >= largeGain:
		return phrase.New("%s is much faster, beyond luck.", winner)
	case cutOff(d):
		return phrase.New("%s is faster; more epochs would say by how much.", winner)
	case gain >= nearTie:
		return phrase.New("%s is somewhat faster, beyond luck.", winner)
	case gain == 1 && 2*d.Neither >= d.Seeds():
		return phrase.New("%s arrives more often; many runs never do.", winner)
	}
	return phrase.New("a clear but tiny gain for %s.", winner)
}

// DuelFigures gives the counts and the speed-up behind a verdict.
func DuelFigures(d model.Duel) phrase.Phrase {
	counts := phrase.New("won %d, tied %d, lost %d", d.Wins, d.Ties, d.Losses)
	switch {
	case d.Neither == d.Seeds():
		return phrase.New("Try a higher goal, or more epochs.")
	case cutOff(d):
		return phrase.New("%s; median speed-up %s (runs were cut off)", counts, SpeedUp(d, Times))
	case d.Seeds() < model.FewestSeeds:
		return phrase.New("%s; median speed-up %s", counts, Times(d.SpeedUp))
	}
	return phrase.New("%s; median speed-up %s (95%% CI %s to %s)", counts, Times(d.SpeedUp), Times(d.Low), Times(d.High))
}

// SpeedUp writes a duel's speed-up or, where only that is known, its bound.
func SpeedUp(d model.Duel, write func(ratio float64) string) string {
	switch {
	case !cutOff(d):
		return write(d.SpeedUp)
	case d.SpeedUp == 0:
		return "<" + write(d.Bound)
	}
	return ">" + write(d.Bound)
}

// Study gives a study's settings.
func Study(s *model.Study) phrase.Phrase {
	return withRest(&s.Experiment, phrase.New("%s %s, %s, %s from %d, %s, goal %s", Data(s.Source), Network(&s.Experiment), Eta(&s.Settings),
		phrase.New("%d seeds", s.Seeds), s.Seed, phrase.New("%d epochs", s.Epochs), model.Number(s.Goal)), "test", "init")
}

// Sweep gives the settings that a sweep's cells share.
func Sweep(s *model.Study) phrase.Phrase {
	return withRest(&s.Experiment, phrase.New("%s, %s from %d in each cell, %s, goal %s", Data(s.Source),
		phrase.New("%d seeds", s.Seeds), s.Seed, phrase.New("%d epochs", s.Epochs), model.Number(s.Goal)),
		"eta-hidden", "activation", "outputs", "test", "init")
}

// Race gives a race's settings.
func Race(r *model.Race) phrase.Phrase {
	return withRest(&r.Experiment, phrase.New("%s %s, %s, seed %d, %s, goal %s", Data(r.Source), Network(&r.Experiment), Eta(&r.Settings),
		r.Seed, phrase.New("%d epochs", r.Epoch), model.Number(r.Goal)), "test", "init")
}

// withRest adds those of the named options that are not at their defaults.
func withRest(e *model.Experiment, text phrase.Phrase, names ...string) phrase.Phrase {
	choices := e.Choices()
	for _, name := range names {
		if value, ok := choices[name]; ok {
			text = phrase.New("%s, --%s %s", text, name, value)
		}
	}
	if e.Given != nil {
		text = phrase.New("%s, start weights from a file", text)
	}
	return text
}
