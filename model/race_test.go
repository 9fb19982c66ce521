package model_test

import (
	"context"
	"encoding/json"
	"flag"
	"math"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"bplab/data"
	"bplab/model"
)

func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	os.Exit(m.Run())
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

var background = context.Background()

func choices(flags string) model.Choices {
	c := model.Choices{}
	for pair := range slices.Chunk(strings.Fields(flags), 2) {
		c[strings.TrimPrefix(pair[0], "--")] = pair[1]
	}
	return c
}

func open(flags string) model.Experiment { return must(choices(flags).Open(background, nil, nil)) }
func start(flags string) *model.Race     { return must(model.NewRace(background, open(flags), nil)) }
func finish(flags string) *model.Race {
	r := start(flags)
	return must(r.At(background, r.Epochs, nil))
}

func seek(r *model.Race, epoch int, slice time.Duration) *model.Race {
	for r.Epoch != epoch {
		r = must(r.Toward(background, epoch, slice))
	}
	return r
}

func sameLane(a *model.Race, i int, b *model.Race, j int) bool {
	for m, curve := range a.Lanes[i].Curves {
		if !slices.Equal(curve[:a.Epoch+1], b.Lanes[j].Curves[m][:b.Epoch+1]) {
			return false
		}
	}
	return a.Network(i).Distance(b.Network(j)) == 0
}

func TestReferenceCurves(t *testing.T) {
	t.Chdir("../testdata/reference")
	var cases []struct {
		Flags   string
		Error   []float64
		Running []float64 `json:"running_error"`
	}
	if err := json.Unmarshal(must(os.ReadFile("curves.json")), &cases); err != nil || len(cases) != 8 {
		t.Fatalf("%d cases, %v", len(cases), err)
	}
	near := func(a, b float64) bool { return math.Abs(a-b) < 1e-9 }
	for _, c := range cases {
		curves := finish(c.Flags).Lanes[0].Curves
		if !slices.EqualFunc(curves[model.Error], c.Error, near) || !slices.EqualFunc(curves[model.RunningError], c.Running, near) {
			t.Errorf("%s:\nerror %v\nrunning %v", c.Flags, curves[model.Error], curves[model.RunningError])
		}
	}
}

// At η = 2 sequential training is chaotic, so any difference would grow.
func TestAnyWayThereGivesTheSameNumbers(t *testing.T) {
	first := start("--eta 2 --epochs 90 --order sequential,clustered")
	rapid.Check(t, func(t *rapid.T) {
		r := first
		for range rapid.IntRange(1, 5).Draw(t, "moves") {
			epoch := rapid.IntRange(0, 90).Draw(t, "epoch")
			r = seek(r, epoch, time.Duration(rapid.IntRange(0, 300).Draw(t, "slice"))*time.Microsecond)
			if rapid.Bool().Draw(t, "change η") {
				after := rapid.IntRange(0, r.Last()).Draw(t, "after")
				if r = r.WithEta(after, rapid.SampledFrom([]float64{0.1, 2, 5}).Draw(t, "η")); r.Last() != after {
					t.Fatalf("history runs to %d after a change at %d", r.Last(), after)
				}
			}
		}
		replay := seek(start(strings.Join(r.Arguments(), " ")), r.Epoch, time.Hour)
		if !sameLane(r, 0, replay, 0) || !sameLane(r, 1, replay, 1) {
			t.Fatalf("%v gives other numbers", r.Arguments())
		}
	})
}

func TestALaneDoesNotDependOnItsRival(t *testing.T) {
	all := finish("--epochs 5 --order sequential,grouped,shuffled-once,shuffled,interleaved,clustered,accumulated")
	for i, order := range data.Orders {
		if !sameLane(all, i, finish("--epochs 5 --order "+string(order)), 0) {
			t.Errorf("%s differs when alone", order)
		}
	}
}

func TestASnapshotOutlivesItsSuccessors(t *testing.T) {
	r := seek(start(""), 5, 0)
	later := seek(r, 7, 0)
	want := slices.Clone(later.Lanes[0].Curves[model.Error])
	seek(r.WithEta(5, 9), 7, 0)
	seek(r, 9, 0)
	if got := later.Lanes[0].Curves[model.Error]; !slices.Equal(got, want) || r.Last() != 5 {
		t.Errorf("history became %v, was %v", got, want)
	}
}

func TestSteppingThroughAnEpochReachesTheRace(t *testing.T) {
	for _, activation := range model.Activations {
		r := seek(start("--order interleaved,accumulated --eta-at 3:0.2 --activation "+activation), 3, 0)
		next := seek(r, 4, 0)
		for lane := range r.Lanes {
			net := r.Network(lane)
			for position, want := range r.Presented(lane, 4) {
				u, sample := r.Update(background, lane, position)
				if sample != want || u.Before.Distance(net) != 0 {
					t.Fatalf("%s lane %d: sample %d does not go on from the one before", activation, lane, position)
				}
				for _, p := range []model.Parameter{{0, 2, 5}, {0, model.Threshold, 1}, {1, 7, 2}, {1, model.Threshold, 0}} {
					if moved := p.In(u.After) - p.In(u.Before); (lane == 0 || u.Applied) && math.Abs(moved-u.Delta(p)) > 1e-15 {
						t.Fatalf("%s lane %d: %v moved by %g, Delta is %g", activation, lane, p, moved, u.Delta(p))
					}
					if check := u.Check(p); activation != "relu" && !check.Agrees() {
						t.Fatalf("%s: %v: %+v", activation, p, check)
					}
				}
				net = u.After
			}
			if net.Distance(next.Network(lane)) != 0 {
				t.Errorf("%s lane %d ends elsewhere than the race", activation, lane)
			}
		}
	}
}

func TestMemoryEndsAtTheRacesError(t *testing.T) {
	r := seek(start(""), 2, 0)
	var rises [2]float64
	for lane := range rises {
		m := r.Memory(background, lane)
		mean := 0.0
		for _, errors := range m.Errors {
			mean += errors[105] / 3
		}
		if want := seek(r, 3, 0).Lanes[lane].Curves[model.Error][3]; math.Abs(mean-want) > 1e-12 || m.Sampled() {
			t.Errorf("lane %d ends at %g, the race at %g", lane, mean, want)
		}
		_, from, to := m.Forgetting()
		rises[lane] = to - from
	}
	if rises[0] < 0.3 || rises[1] > 0.1 {
		t.Errorf("a class's error rises by %v", rises)
	}
}

func TestTrouble(t *testing.T) {
	for flags, want := range map[string]model.Trouble{
		"":                                model.NoTrouble,
		"--eta 0.01":                      model.NoTrouble,
		"--data xor --hidden 0":           model.Stalled,
		"--eta 100 --order grouped":       model.Saturated,
		"--activation relu --init 1,1000": model.Saturated,
	} {
		if got := finish(flags).Lanes[0].Trouble; got != want {
			t.Errorf("%q: trouble %d, want %d", flags, got, want)
		}
	}
}

func TestWrongValuesNameTheirFlag(t *testing.T) {
	for _, flags := range []string{
		"--eta 0", "--eta NaN", "--eta 101", "--eta-hidden -1", "--order random", "--order shuffled,shuffled", "--hidden -1",
		"--epochs 100001", "--goal inf", "--seed 1.5", "--test 1", "--init 1,0", "--init 1", "--outputs two", "--activation gelu",
		"--eta-at 5", "--eta-at 5:1,5:2", "--encoding klingon", "--weights ../testdata/reference/mazur.json",
	} {
		_, err := choices(flags).Open(background, nil, nil)
		if _, ok := err.(model.WrongCall); !ok || !strings.HasPrefix(err.Error(), strings.Fields(flags)[0]+" ") { //nolint:errorlint // it must be outermost
			t.Errorf("%s: %v", flags, err)
		}
	}
}

func TestArgumentsGiveTheSameSettings(t *testing.T) {
	for _, flags := range []string{
		"--outputs single", "--outputs single --goal 0.05", "--data xor --outputs single --test 0.3", "--init ０，１ --eta-hidden 1e-7",
		"--data penguins --ignore island,year --label sex", "--weights ../testdata/reference/start-4-8-1.json --activation tanh",
	} {
		e := open(flags)
		again := open(strings.Join(e.Arguments(), " "))
		if differences := model.Differences(&e.Settings, &again.Settings); differences != nil {
			t.Errorf("%s: %v loses %s", flags, e.Arguments(), differences[0].Name)
		}
	}
}
