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

// DuelVerdict says what a duel shows, whichever side it favours.
func DuelVerdict(d model.Duel) phrase.Phrase {
	winner, gain := Order(d.Subject), d.SpeedUp
	if d.Losses > d.Wins {
		winner, gain = Order(d.Rival), 1/gain
	}
	switch {
	case d.Neither == d.Wins+d.Ties+d.Losses:
		return phrase.New("no clear difference, as no run reached the goal.")
	case !d.Clear:
		return phrase.New("no clear difference.")
	case math.IsInf(gain, 1):
		return phrase.New("%s is far better; mostly it alone arrives.", winner)
	case gain >= largeGain:
		return phrase.New("%s is much faster, beyond luck.", winner)
	case gain >= nearTie:
		return phrase.New("%s is somewhat faster, beyond luck.", winner)
	case d.Neither > d.Ties-d.Neither+min(d.Wins, d.Losses) && gain == 1:
		return phrase.New("%s arrives more often; many runs never do.", winner)
	}
	return phrase.New("a clear but tiny gain for %s.", winner)
}

// DuelFigures gives the counts and the speed-up behind a verdict.
func DuelFigures(d model.Duel) phrase.Phrase {
	counts := phrase.New("won %d, tied %d, lost %d", d.Wins, d.Ties, d.Losses)
	if d.Wins+d.Ties+d.Losses < model.FewestSeeds {
		return phrase.New("%s; median speed-up %s (too few seeds for an interval)", counts, Times(d.SpeedUp))
	}
	return phrase.New("%s; median speed-up %s (95%% interval %s to %s)", counts, Times(d.SpeedUp), Times(d.Low), Times(d.High))
}

// Study gives a study's settings.
func Study(s *model.Study) phrase.Phrase {
	return phrase.New("%s %s, %s, %s from %d, %s, goal %s", Data(s.Source), Network(&s.Experiment), Eta(&s.Settings),
		phrase.New("%d seeds", s.Seeds), s.Seed, phrase.New("%d epochs", s.Epochs), model.Number(s.Goal))
}

// Sweep gives the settings that a sweep's cells share.
func Sweep(s *model.Study) phrase.Phrase {
	return phrase.New("%s, %s from %d in each cell, %s, goal %s", Data(s.Source),
		phrase.New("%d seeds", s.Seeds), s.Seed, phrase.New("%d epochs", s.Epochs), model.Number(s.Goal))
}

// Race gives a race's settings.
func Race(r *model.Race) phrase.Phrase {
	return phrase.New("%s %s, %s, seed %d, %s, goal %s", Data(r.Source), Network(&r.Experiment), Eta(&r.Settings),
		r.Seed, phrase.New("%d epochs", r.Epoch), model.Number(r.Goal))
}
