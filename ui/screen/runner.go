package screen

import (
	"context"
	"math"
	"slices"
	"time"

	"bplab/data"
	"bplab/data/phrase"
	"bplab/model"
)

// frameTime is the shortest tick, and the length of a slice of training.
const frameTime = time.Second / 30

// A runner moves the race to where the user wants it.
type runner struct {
	app  *App
	race *model.Race
	next *model.Experiment // being lined up to replace the race

	target int // the epoch to train to
	epoch  int // the epoch shown; history has it, though the networks may still be on their way
	sample int // how far Memory and Step have gone into the epoch after it
	paused bool
	pace   float64
	owed   float64 // the part of an epoch that is due
	turned bool    // η was changed by key during this run
	ghost  *ghost

	training, ticking task
}

// A ghost is what is kept of the previous run.
type ghost struct {
	settings model.Settings
	lanes    []model.History
}

func (r *runner) settled() bool  { return r.race.Epoch == r.epoch }
func (r *runner) finished() bool { return r.next == nil && r.epoch == r.race.Epochs }

// experiment returns the settings that further changes build on.
func (r *runner) experiment() model.Experiment {
	e := r.race.Experiment
	if r.next != nil {
		e = *r.next
	}
	e.Pace = r.pace
	return e
}

func (r *runner) epochsPerSecond() float64 {
	if r.pace == model.AutoPace {
		return max(1, float64(r.race.Epochs)/20)
	}
	return r.pace
}

// advance starts the tick and the slice of training that are due.
func (r *runner) advance() {
	if r.next != nil {
		return
	}
	held := r.paused || r.app.dialog != nil || r.app.loading.running()
	switch pace := r.epochsPerSecond(); {
	case held:
		r.ticking.stop()
	case pace == model.FlatOut && r.app.studying.running():
		return // the cores are all taken, and fighting over them would delay keys
	case pace == model.FlatOut:
		r.target = r.race.Epochs
	case r.target < r.race.Epochs && !r.ticking.running():
		began, wait := time.Now(), max(frameTime, time.Duration((1-r.owed)/pace*float64(time.Second)))
		r.app.after(&r.ticking, wait, func() {
			// Time spent suspended is not made up for.
			due, part := math.Modf(min(r.owed+pace*min(time.Since(began), 2*wait).Seconds(), model.MaxEpochs))
			r.target, r.owed = min(r.target+int(due), r.race.Epochs), part
		})
	}
	if race, target := r.race, r.target; race.Epoch != target && !r.training.running() {
		r.app.start(&r.training, func(ctx context.Context, _ func(int64, int64)) outcome {
			race, _ := race.Toward(ctx, target, frameTime) // fails only when cancelled
			return func() {
				r.race = race
				r.show(max(r.epoch, min(race.Epoch, r.target)))
			}
		})
	}
}

func (r *runner) show(epoch int) {
	if epoch != r.epoch {
		r.epoch, r.sample = epoch, 0
	}
}

// halt forgets the epochs that were due but are not yet shown.
func (r *runner) halt() {
	if r.next == nil {
		r.training.stop()
		r.target = r.epoch
	}
}

// pause stops at the epoch shown. Steps asked for while paused are kept.
func (r *runner) pause() {
	if !r.paused {
		r.halt()
	}
	r.paused = true
}

func (r *runner) seek(epoch int) {
	r.pause()
	r.target = max(0, min(epoch, r.experiment().Epochs))
	if r.next == nil {
		r.show(min(r.target, r.race.Last()))
	}
}

func (r *runner) step(by int) {
	r.pause()
	r.seek(r.target + by)
}

// seekSample goes to a place in the epoch that follows the given one.
func (r *runner) seekSample(epoch, sample int) {
	if r.seek(epoch); r.epoch == epoch {
		r.sample = sample
	}
}

func (r *runner) toggle() {
	switch {
	case r.finished() && r.race.Epochs == model.MaxEpochs:
		r.app.tell(phrase.New("%d epochs is the limit. Press r to restart.", model.MaxEpochs))
	case r.finished():
		r.setFinish(min(2*r.race.Epochs, model.MaxEpochs), r.race.Goal)
		r.paused = false
	case r.paused:
		r.paused = false
	default:
		r.pause()
	}
}

func (r *runner) setFinish(epochs int, goal float64) {
	r.show(min(r.epoch, epochs))
	r.halt()
	r.race = r.race.WithFinish(epochs, goal)
}

var (
	etaLadder  = []float64{0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 50}
	paceLadder = []float64{1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000, math.Inf(1)}
)

// climb returns the next rung above or below a value, or the value at the ladder's end.
func climb(ladder []float64, value float64, by int) float64 {
	rung, on := slices.BinarySearch(ladder, value)
	if on || by < 0 {
		rung += by
	}
	if rung < 0 || rung >= len(ladder) {
		return value
	}
	return ladder[rung]
}

// eta returns the rate of the epoch to come.
func (r *runner) eta() float64 {
	if r.next != nil {
		return r.next.Rates(1).Output
	}
	return r.race.Rates(r.epoch + 1).Output
}

func (r *runner) turnEta(by int) {
	eta := climb(etaLadder, r.eta(), by)
	switch {
	case eta == r.eta():
	case r.next != nil:
		e := r.experiment()
		e.Settings = e.WithEta(0, eta)
		r.restart(e)
	default:
		r.halt()
		r.race, r.turned = r.race.WithEta(r.epoch, eta), true
		if r.finished() {
			r.app.tell(phrase.New("η is now %s. Press space to go on with it, or r to restart with it.", model.Number(eta)))
		}
	}
}

func (r *runner) turnPace(by int) {
	pace := r.epochsPerSecond()
	if pace == model.FlatOut {
		pace = math.Inf(1)
	}
	if pace = climb(paceLadder, pace, by); math.IsInf(pace, 1) {
		pace = model.FlatOut
	}
	r.setPace(pace)
}

func (r *runner) setPace(pace float64) {
	r.pace = pace
	r.ticking.stop()
	if !r.paused {
		r.halt()
	}
}

// restarting returns the experiment that a restart begins. An η that was turned
// by key becomes the new run's η from its start.
func (r *runner) restarting() model.Experiment {
	e := r.experiment()
	if r.turned {
		e.Settings = e.WithEta(0, r.eta())
	}
	return e
}

// change restarts with altered settings.
func (r *runner) change(alter func(e *model.Experiment)) {
	e := r.restarting()
	alter(&e)
	r.restart(e)
}

func (r *runner) restart(e model.Experiment) {
	if err := e.Check(); err != nil {
		r.app.warn(err)
		return
	}
	r.ticking.stop()
	r.next, r.target, r.turned = &e, 0, false
	earlier := r.race
	r.app.start(&r.training, func(ctx context.Context, _ func(int64, int64)) outcome {
		race, _ := model.NewRace(ctx, e, earlier) // checked above
		return func() { r.begin(race, r.target) }
	})
}

// begin swaps in a new race.
func (r *runner) begin(race *model.Race, target int) {
	// A run that had barely begun, as when a key is held, does not displace a longer ghost.
	if old := r.race; old != nil && old.Last() > 0 && differences(&old.Settings, &race.Settings) != nil &&
		(r.ghost == nil || old.Last() >= min(old.Epochs/10, r.ghost.lanes[0].Last())) {
		// A change of η after its last epoch never took effect.
		r.ghost = &ghost{old.Settings.WithEta(old.Last(), old.Rates(old.Last()).Output), []model.History{old.Lanes[0].History, old.Lanes[1].History}}
	}
	r.training.stop()
	r.ticking.stop()
	r.race, r.next, r.turned = race, nil, false
	r.target, r.epoch, r.sample, r.owed = target, 0, 0, 0
}

// differences lists the options that make two runs train differently.
func differences(a, b *model.Settings) []*model.Option {
	if a.Data != b.Data {
		return []*model.Option{model.FindOption("data")}
	}
	alike := *b
	alike.Epochs, alike.Goal, alike.Pace = a.Epochs, a.Goal, a.Pace
	return model.Differences(a, &alike)
}

func (r *runner) turnHidden(by int) {
	if hidden := r.experiment().Hidden + by; hidden >= 0 && hidden <= model.MaxHidden {
		r.change(func(e *model.Experiment) {
			r.app.dropWeights(e)
			e.Hidden = hidden
		})
	}
}

func (a *App) dropWeights(e *model.Experiment) {
	if e.Given != nil {
		e.Weights, e.Given = "", nil
		a.tell(phrase.New("The --weights file is dropped; the start weights are now random."))
	}
}

// turnOrder gives a lane the next order that the other lane does not have.
func (r *runner) turnOrder(lane int) {
	r.change(func(e *model.Experiment) {
		order := e.Orders[lane]
		for slices.Contains(e.Orders, order) {
			order = data.Orders[(slices.Index(data.Orders, order)+1)%len(data.Orders)]
		}
		e.Orders = slices.Clone(e.Orders)
		e.Orders[lane] = order
	})
}
