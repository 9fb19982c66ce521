package words

import (
	"slices"

	"bplab/data"
	"bplab/data/phrase"
	"bplab/model"
	"bplab/nn"
)

// nearTie is the ratio of epochs below which a gain is called tiny.
const nearTie = 1.1

// Goal says whether a lane had reached the goal by an epoch.
func Goal(r *model.Race, lane, epoch int) phrase.Phrase {
	reached := r.Lanes[lane].Reached(r.Goal, epoch)
	switch {
	case reached != model.Never:
		return phrase.New("goal reached at epoch %d", reached)
	case epoch < r.Epochs:
		return phrase.New("goal not reached yet")
	}
	return phrase.New("goal not reached")
}

// Verdict compares two lanes as they stood at an epoch. It treats both alike.
func Verdict(r *model.Race, a, b, epoch int) phrase.Phrase {
	goal := model.Number(r.Goal)
	first, second := r.Lanes[a].Reached(r.Goal, epoch), r.Lanes[b].Reached(r.Goal, epoch)
	if second != model.Never && (first == model.Never || second < first) {
		a, b, first, second = b, a, second, first
	}
	winner, loser := Order(r.Lanes[a].Order), Order(r.Lanes[b].Order)
	switch {
	case first == 0:
		return phrase.New("The untrained network is already within error %s; set a lower goal.", goal)
	case epoch == 0:
		return phrase.New("Same start weights, same η, same rows: only the order differs.")
	case first == model.Never && epoch < r.Epochs:
		return phrase.New("Neither lane has reached error %s yet.", goal)
	case first == model.Never:
		return phrase.New("With this seed, neither lane reached error %s in %s.", goal, phrase.New("%d epochs", epoch))
	case second == model.Never && epoch < r.Epochs:
		return phrase.New("%s reached error %s at epoch %d; %s has not yet.", winner, goal, first, loser)
	case second == model.Never:
		return phrase.New("With this seed, only %s reached error %s in %s.", winner, goal, phrase.New("%d epochs", epoch))
	case first == second:
		return phrase.New("With this seed it is a tie: both reached error %s at epoch %d.", goal, first)
	case float64(second) < nearTie*float64(first):
		return phrase.New("With this seed, nearly a tie: %s took %d epochs, %s %d.", winner, first, loser, second)
	}
	return phrase.New("With this seed, %s reached error %s in %s fewer epochs.", winner, goal, Times(float64(second)/float64(first)))
}

// ByUpdates restates a race between standard and accumulated BP in updates, once both have reached the goal.
func ByUpdates(r *model.Race, epoch int) phrase.Phrase {
	accumulated := slices.Index(r.Orders, data.Accumulated)
	if accumulated < 0 || len(r.Lanes) != 2 {
		return phrase.Phrase{}
	}
	standard := &r.Lanes[1-accumulated]
	many, few := standard.Reached(r.Goal, epoch), r.Lanes[accumulated].Reached(r.Goal, epoch)
	if many <= 0 || few <= 0 {
		return phrase.Phrase{}
	}
	return phrase.New("Counted in updates, %s took %d and %s %d.", Order(standard.Order), many*r.Train.Len(), Order(data.Accumulated), few)
}

// Trouble explains the worst trouble that a lane is in, with what to try.
func Trouble(r *model.Race) phrase.Phrase {
	for _, trouble := range []model.Trouble{model.NotFinite, model.Saturated, model.Jumping, model.Stalled} {
		troubled := slices.DeleteFunc(slices.Clone(r.Lanes), func(l model.Lane) bool { return l.Trouble != trouble })
		if len(troubled) == 0 {
			continue
		}
		who := Order(troubled[0].Order)
		if len(troubled) == len(r.Lanes) && len(troubled) > 1 {
			who = phrase.New("Each lane")
		}
		return advice(r, trouble, who)
	}
	if r.Epoch == r.Epochs && !slices.ContainsFunc(r.Lanes, func(l model.Lane) bool { return l.Reached(r.Goal, r.Epoch) != model.Never }) {
		return phrase.New("Try more epochs or another η; on noisy data, set a higher goal.")
	}
	return phrase.Phrase{}
}

func advice(r *model.Race, trouble model.Trouble, who phrase.Phrase) phrase.Phrase {
	eta := r.Rates(r.Epoch).Output
	switch {
	case trouble == model.NotFinite:
		return phrase.New("%s overflowed: its numbers are not finite. Restart with a smaller η.", who)
	case trouble == model.Saturated && r.Activation == nn.ReLU:
		return phrase.New("%s has dead or saturated units. Restart with a smaller η or weights.", who)
	case trouble == model.Saturated:
		return phrase.New("%s is saturated, so gradients vanish. Try a smaller η or weights.", who)
	case trouble == model.Jumping:
		return phrase.New("%s jumps about without improving. Try a smaller η.", who)
	case eta < 0.1:
		return phrase.New("%s barely moves. Try a larger η.", who)
	case r.Hidden == 0:
		return phrase.New("%s has stalled: one layer draws only straight lines. Add hidden units.", who)
	case r.Hidden < 4:
		return phrase.New("%s has stalled. Try more hidden units, or another seed.", who)
	case eta > 2:
		return phrase.New("%s has stalled. Try a smaller η.", who)
	}
	return phrase.New("%s has stalled. Try another η, more hidden units or a higher goal.", who)
}

// AlreadyMixed reports whether the lanes look alike because sequential has lost
// its handicap, with no grouped lane to show what that would be.
func AlreadyMixed(r *model.Race, epoch int) bool {
	if !r.Mixed || !slices.Contains(r.Orders, data.Sequential) || slices.Contains(r.Orders, data.Grouped) {
		return false
	}
	var taken []int
	for _, lane := range r.Lanes {
		if reached := lane.Reached(r.Goal, epoch); reached != model.Never {
			taken = append(taken, reached)
		} else {
			taken = append(taken, epoch)
		}
	}
	return slices.Max(taken) <= 2*slices.Min(taken)
}
