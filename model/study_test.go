package model_test

import (
	"fmt"
	"math"
	"reflect"
	"runtime"
	"slices"
	"testing"

	"bplab/data"
	"bplab/model"
)

func compare(flags string, seeds int) *model.Study {
	return must(model.Compare(background, open(flags), seeds, nil))
}

func skipIfShort(t *testing.T) {
	if testing.Short() {
		t.Skip("trains many seeds")
	}
}

// The medians come from an independent implementation with other random numbers.
func TestMediansAgreeWithAnIndependentImplementation(t *testing.T) {
	skipIfShort(t)
	for _, c := range []struct {
		flags       string
		seeds, wins int
		medians     []float64
	}{
		{"--eta 0.01 --epochs 2200", 41, 15, []float64{1513, 1537, 1537, 1537}},
		{"--eta 0.1 --epochs 300", 200, 195, []float64{180, 150, 148, 149}},
		{"--eta 0.5 --epochs 150", 200, 200, []float64{96, 32, 31, 32}},
		{"--eta 2 --epochs 150", 200, 200, []float64{90, 11, 9, 10}},
	} {
		study := compare(c.flags+" --order sequential,shuffled,interleaved,clustered", c.seeds)
		for i, want := range c.medians {
			got := model.QuartilesOf(study.Outcomes[i].Epochs())
			t.Logf("%s %s: %v", c.flags, study.Outcomes[i].Order, got)
			if math.Abs(got.Median-want) > max(1, 0.07*want) {
				t.Errorf("%s %s: median %g, want about %g", c.flags, study.Outcomes[i].Order, got.Median, want)
			}
		}
		if duel := study.Duels()[0]; duel.Wins < c.wins {
			t.Errorf("%s: %+v", c.flags, duel)
		}
	}
}

func TestClassicExperiments(t *testing.T) {
	skipIfShort(t)
	iris := compare("--outputs single --init 0,1 --eta 0.01 --epochs 2000 --order shuffled-once", 30)
	if got := model.QuartilesOf(iris.Outcomes[0].Accuracy).Median; got < 0.9 || got > 0.96 {
		t.Errorf("single-output Iris: median test accuracy %g, want about 0.93", got)
	}
	cells := start("--data cells")
	if cells.Shape().String() != "10-12-3" || cells.Train.Len() != 150 {
		t.Errorf("cells is %v on %d rows", cells.Shape(), cells.Train.Len())
	}
	if duel := compare("--data cells", 30).Duels()[0]; !duel.Clear || duel.SpeedUp <= 1 {
		t.Errorf("cells: %+v", duel)
	}
}

func TestEveryBuiltinSetLearnsWithItsDefaults(t *testing.T) {
	skipIfShort(t)
	for _, name := range model.BuiltinNames() {
		study := compare("--data "+name, 6)
		for _, o := range study.Outcomes {
			t.Logf("%s %s: %v of %d, accuracy %.3f", name, o.Order, o.Reached, study.Epochs, model.Mean(o.Accuracy))
		}
		if missed := min(study.Outcomes[0].Missed(), study.Outcomes[1].Missed()); missed > 1 {
			t.Errorf("%s: the better lane missed the goal on %d of 6 seeds", name, missed)
		}
	}
}

func TestEachSeedOfAStudyIsThatSeedsRace(t *testing.T) {
	const flags = "--eta 2 --epochs 230 --eta-at 20:3"
	study := compare(flags+" --seed 7", 3)
	var last []float64
	for k := range 3 {
		r := finish(fmt.Sprintf("%s --order sequential,interleaved,shuffled --seed %d", flags, 7+k))
		for i, o := range study.Outcomes {
			if lane := r.Lanes[i]; o.Reached[k] != lane.Reached(r.Goal, 230) || o.Accuracy[k] != lane.Curves[model.TestAccuracy][230] {
				t.Errorf("seed %d, %s differs", 7+k, o.Order)
			}
		}
		last = append(last, r.Lanes[0].Curves[model.Error][230])
	}
	if slices.Sort(last); len(study.Kept) != 201 || study.Outcomes[0].Band.Median[200] != last[1] {
		t.Errorf("the band at %v does not end at the median of %v", study.Kept, last)
	}
}

func TestSweepDoesNotDependOnCores(t *testing.T) {
	grid := model.Grid{Etas: []float64{0.5, 2}, Hiddens: []int{0, 5}, Seeds: 3}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	alone := must(model.Sweep(background, open("--epochs 40"), grid, nil, nil))
	runtime.GOMAXPROCS(5)
	for i, cell := range must(model.Sweep(background, open("--epochs 40"), grid, nil, nil)) {
		if !reflect.DeepEqual(cell.Outcomes, alone[i].Outcomes) {
			t.Errorf("cell %d differs", i)
		}
	}
	if want := compare("--epochs 40 --eta 2 --hidden 5", 3); !slices.Equal(alone[3].Subject().Reached, want.Subject().Reached) {
		t.Errorf("the last cell has %v, compare has %v", alone[3].Subject().Reached, want.Subject().Reached)
	}
}

func TestDuel(t *testing.T) {
	const never = model.Never
	duel := func(own, other []int) model.Duel {
		return model.NewDuel(&model.Outcomes{Order: data.Interleaved, Reached: own}, &model.Outcomes{Reached: other}, 200)
	}
	d := duel([]int{10, 10, never, never, 0}, []int{30, never, 10, never, 0})
	if d.Wins != 2 || d.Losses != 1 || d.Ties != 2 || d.Neither != 1 || d.SpeedUp != 1 || d.Clear || d.Low != 0 || !math.IsInf(d.High, 1) {
		t.Errorf("%+v", d)
	}

	if d := duel([]int{160, 160, 100}, []int{never, never, 150}); !math.IsInf(d.SpeedUp, 1) || d.Bound != 1.25 {
		t.Errorf("%+v", d)
	}
	if d := duel([]int{never}, []int{never}); !math.IsNaN(d.SpeedUp) {
		t.Errorf("%+v", d)
	}

	// Tables give the 40th and 61st of 100 values as the 95% interval of a median,
	// and 61 of 100 as the fewest wins that pass the sign test.
	var ranks []int
	for rank := range 100 {
		ranks = append(ranks, rank+1)
	}
	if d := duel(slices.Repeat([]int{1}, 100), ranks); d.Low != 40 || d.High != 61 || d.SpeedUp != 50.5 {
		t.Errorf("%+v", d)
	}
	for wins, want := range map[int]bool{60: false, 61: true, 39: true} {
		other := append(slices.Repeat([]int{3}, wins), slices.Repeat([]int{1}, 100-wins)...)
		if d := duel(slices.Repeat([]int{2}, 100), other); d.Clear != want {
			t.Errorf("%d wins: %+v", wins, d)
		}
	}
}
