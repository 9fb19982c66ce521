package words

import (
	"math"
	"strings"
	"testing"

	"bplab/data"
	"bplab/model"
)

// raceReaching makes a finished race of 100 epochs whose lanes reach the goal at the given epochs.
func raceReaching(epochs ...int) *model.Race {
	r := &model.Race{Trial: &model.Trial{}}
	r.Epochs, r.Goal = 100, 0.5
	for lane, order := range []data.Order{data.Sequential, data.Interleaved} {
		r.Lanes = append(r.Lanes, model.Lane{Order: order})
		curve := make([]float64, 101)
		for epoch := range min(epochs[lane], 101) {
			curve[epoch] = 1
		}
		r.Lanes[lane].Curves[model.Error] = curve
	}
	return r
}

func TestTheVerdictFavoursNeitherLane(t *testing.T) {
	for epochs, want := range map[[2]int]string{
		{90, 30}:   "interleaved reached error 0.5 in 3.0× fewer",
		{30, 90}:   "sequential reached error 0.5 in 3.0× fewer",
		{30, 30}:   "it is a tie",
		{30, 31}:   "nearly a tie: sequential took 30",
		{30, 999}:  "only sequential",
		{999, 30}:  "only interleaved",
		{999, 999}: "neither lane",
		{0, 0}:     "untrained",
	} {
		if got := Verdict(raceReaching(epochs[:]...), 0, 1, 100).Error(); !strings.Contains(got, want) {
			t.Errorf("%v: %s", epochs, got)
		}
	}
}

func TestDuelVerdict(t *testing.T) {
	for want, d := range map[string]model.Duel{
		"no clear difference.":           {Wins: 55, Losses: 45, SpeedUp: 2},
		"no run reached":                 {Ties: 100, Neither: 100, SpeedUp: 1},
		"tiny gain for interleaved":      {Wins: 90, Losses: 10, SpeedUp: 1.02, Clear: true},
		"interleaved is much faster":     {Wins: 100, SpeedUp: 3, Clear: true},
		"shuffled is much faster":        {Losses: 100, SpeedUp: 0.3, Clear: true},
		"too few seeds":                  {Wins: 5, SpeedUp: 3},
		"more epochs would say":          {Wins: 100, SpeedUp: math.Inf(1), Bound: 1.3, Clear: true},
		"interleaved arrives more often": {Wins: 30, Ties: 70, Neither: 70, SpeedUp: 1, Clear: true},
	} {
		d.Subject, d.Rival = data.Interleaved, data.Shuffled
		if got := DuelVerdict(d).Error(); !strings.Contains(got, want) {
			t.Errorf("%+v: %s", d, got)
		}
	}
}

func TestQuotingOnWindows(t *testing.T) {
	for arg, want := range map[string]string{"iris": "iris", "a,b": `"a,b"`, "C:/my data.csv": `"C:/my data.csv"`, "it's $5.csv": "'it''s $5.csv'"} {
		if got := quote(arg, "windows"); got != want {
			t.Errorf("%s is quoted as %s", arg, got)
		}
	}
}
