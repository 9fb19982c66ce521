package screen

import (
	"flag"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"bplab/model"
	"bplab/ui/lesson"
)

func (d *driver) reached(lane int) int { return d.race.Lanes[lane].Reached(d.race.Goal, d.epoch) }

func (d *driver) value(lane int, m model.Measure) float64 {
	return d.race.Lanes[lane].Curves[m][d.epoch]
}

func (d *driver) shows(text string) bool { return strings.Contains(d.text(), text) }

func (d *driver) update() *model.Update   { return d.views[2].(*stepView).update.value.Update }
func (d *driver) memory() []model.Memory  { return d.views[1].(*memoryView).memories.value.lanes }
func (d *driver) answers() *model.Results { return &d.views[4].(*resultsView).results.value.lanes[0] }
func (d *driver) duels() []model.Duel     { return d.views[5].(*evidenceView).study.Duels() }

func both(holds func(lane int) bool) bool { return holds(0) && holds(1) }

func between(low, x, high float64) bool { return low <= x && x <= high }

// claims has, for each lesson, a check of every step that says what to notice.
var claims = map[string][]func(d *driver) bool{
	"xor": {
		func(d *driver) bool {
			return d.shows("stalled") && both(func(l int) bool {
				return slices.Max(d.race.Lanes[l].Curves[model.TrainAccuracy]) < 1 && between(0.245, d.value(l, model.Error), 0.29)
			})
		},
		func(d *driver) bool {
			return d.shows("hidden unit b1") && both(func(l int) bool { return d.value(l, model.TrainAccuracy) == 1 })
		},
	},
	"step": {
		func(d *driver) bool {
			return d.shows("g1 = ") && d.update().T[0] == 0 && d.update().Before.Layers[1].Gradients()[0] < 0
		},
		func(d *driver) bool {
			layers := d.update().Before.Layers
			return d.shows("e1 = ") && both(func(h int) bool { return math.Abs(layers[0].Gradients()[h]) < math.Abs(layers[1].Gradients()[0])/4 })
		},
		func(d *driver) bool { return d.shows("v[1,1] and its") && d.shows("agree") },
		func(d *driver) bool {
			u := d.update()
			return d.shows("E' − E = ") && u.ErrorAfter < u.Error && u.After.Layers[1].Outputs()[0] < u.Before.Layers[1].Outputs()[0]
		},
	},
	"eta": {
		func(d *driver) bool {
			return both(func(l int) bool {
				return d.reached(l) == model.Never && slices.IsSortedFunc(d.race.Lanes[l].Curves[model.Error], func(a, b float64) int { return int(1e4 * (b - a)) })
			})
		},
		func(d *driver) bool {
			return d.shows("before: η 0.01") && d.race.Eta == 0.5 && both(func(l int) bool { return between(1, float64(d.reached(l)), 60) })
		},
		func(d *driver) bool {
			return d.race.Eta == 50 && d.shows("saturated") && both(func(l int) bool { return d.value(l, model.Error) > 0.1 })
		},
	},
	"hidden": {
		func(d *driver) bool {
			return both(func(l int) bool { return d.reached(l) == model.Never && d.value(l, model.TrainAccuracy) < 0.95 })
		},
		func(d *driver) bool { return d.race.Hidden == 8 && both(func(l int) bool { return d.reached(l) > 0 }) },
		func(d *driver) bool {
			return d.shows("test error, log") && both(func(l int) bool {
				curves := d.race.Lanes[l].Curves
				best := slices.Index(curves[model.TestError], slices.Min(curves[model.TestError]))
				return d.value(l, model.TestError) > curves[model.TestError][best] && d.value(l, model.Error) < curves[model.Error][best]
			})
		},
	},
	"order": {
		func(d *driver) bool {
			return d.reached(1) > 0 && (d.reached(0) == model.Never || d.reached(0) > 3*d.reached(1))
		},
		func(d *driver) bool {
			return strings.Count(d.text(), "forgets ") == 1 && d.shows("│ largest rise")
		},
		func(d *driver) bool {
			m := d.memory()
			steps := m[0].Steps[51:101] // the second class
			return model.Mean(m[1].Gaps) > model.Mean(m[0].Gaps) && model.Mean(m[1].Steps) > model.Mean(m[0].Steps) &&
				model.Mean(steps[40:]) < model.Mean(steps[:10])/2
		},
	},
	"luck": {
		func(d *driver) bool { return d.duels()[0].Wins >= 95 && between(2.6, d.duels()[0].SpeedUp, 3.5) },
		func(d *driver) bool { return between(1, d.duels()[1].SpeedUp, 1.1) },
		func(d *driver) bool {
			return d.race.Eta == 0.02 && between(0.95, d.duels()[0].SpeedUp, 1.05) && d.duels()[0].Neither < 5
		},
		func(d *driver) bool {
			return d.shows("running error") && d.value(0, model.RunningError) < d.value(1, model.RunningError) &&
				d.value(0, model.Error) > 2*d.value(1, model.Error)
		},
	},
	"accumulated": {
		func(d *driver) bool {
			return between(70, float64(d.reached(1))/float64(d.reached(0)), 130) &&
				slices.IsSortedFunc(d.race.Lanes[1].Curves[model.Error], func(a, b float64) int { return int(1e9 * (b - a)) })
		},
		func(d *driver) bool {
			return d.shows("Counted in updates") && between(0.7, float64(d.reached(1))/float64(105*d.reached(0)), 1.3)
		},
		func(d *driver) bool {
			return d.update().Applied && d.shows("Δw[1,1] = 0.5 × ") && d.shows("w[1,1]' = ")
		},
	},
	"iris": {
		func(d *driver) bool { return d.shows("× predicted") && d.answers().Accuracy() >= 0.8 },
		func(d *driver) bool {
			confusion := d.answers().Confusion
			return confusion[0][2]+confusion[2][0] == 0
		},
	},
}

func withLesson(l *lesson.Lesson) func(*Config) {
	return func(c *Config) { c.Lesson, c.Choices = l, c.Choices.With(l.Steps[0].Settings) }
}

func TestLessonsComeTrue(t *testing.T) {
	if testing.Short() {
		t.Skip("trains many seeds")
	}
	for _, l := range lesson.All() {
		for seed := 1; seed <= *lessonSeeds; seed++ {
			t.Run(fmt.Sprintf("%s/seed %d", l.Name, seed), func(t *testing.T) {
				t.Parallel()
				d, checks := drive(fmt.Sprint("--seed ", seed), withLesson(&l)), claims[l.Name]
				for i, step := range l.Steps {
					d.pace = model.FlatOut
					d.keys(strings.Join(step.Keys(), " "))
					if step.Kind == lesson.Notice {
						if !checks[0](d) {
							t.Errorf("step %d is untrue:\n%s", i+1, d.text())
						}
						checks = checks[1:]
					}
					d.keys("enter")
				}
				if len(checks) > 0 || !d.shows("Lessons") {
					t.Errorf("%d claims were not checked, or the lesson did not end:\n%s", len(checks), d.text())
				}
			})
		}
	}
}

var lessonSeeds = flag.Int("lesson-seeds", 3, "how many seeds each lesson is played on")
