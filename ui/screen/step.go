package screen

import (
	"context"
	"slices"
	"strings"

	"bplab/data/phrase"
	"bplab/model"
	"bplab/ui/canvas"
	"bplab/ui/report"
	"bplab/ui/walk"
	"bplab/ui/words"
)

// stepView walks through one update, with every number.
type stepView struct {
	*App
	update derived[stepKey, stepUpdate]
	lane   int
	stage  walk.Stage

	// The selection is a path through the network: an input, a hidden unit and
	// an output. Its two links are the selected v and w.
	path     [3]int
	column   int // of the path that shift+↑↓ moves
	checking bool
	scroll   int
}

type stepKey struct {
	race           *model.Race
	lane, position int
}

type stepUpdate struct {
	stepKey
	*model.Update
	sample int
}

const (
	inputColumn = iota
	hiddenColumn
	outputColumn
)

func (v *stepView) title() phrase.Phrase { return phrase.New("Step") }

func (v *stepView) keys() []binding {
	return []binding{
		bindPair("←→", "left", "right", phrase.New("one stage back or on"), v.walk).hinted(phrase.New("stage")),
		bindUpDown(phrase.New("select a unit, and so a weight"), func(by int) { v.choose(v.column, v.path[v.column]+by) }).hinted(phrase.New("unit")),
		bindAcross(phrase.New("select among inputs, hidden units or outputs"), v.moveColumn).hinted(phrase.New("layer")),
		bind("c", "c", phrase.New("check the weight by a finite difference"), func() { v.checking, v.scroll = !v.checking, 0 }).hinted(phrase.New("check")),
		bind("v", "v", phrase.New("the other lane"), func() { v.lane = 1 - v.lane }).hinted(phrase.New("lane")),
		bindPair(", .", ",", ". 。", phrase.New("one sample back or on"), func(by int) { v.moveSample(by) }).hinted(phrase.New("sample")),
		bindPair("home end", "home", "end", phrase.New("the epoch's first or last sample"), func(by int) {
			v.seekSample(v.epoch, max(0, by*(v.race.Train.Len()-1)))
		}),
		bindPair("pgup pgdn", "pgup", "pgdown", phrase.New("scroll a long sum"), func(by int) { v.scroll += 2 * by }),
	}
}

func (v *stepView) position() int { return clamp(v.sample, v.race.Train.Len()) }

func (v *stepView) walk(by int) {
	v.pause()
	stages := walk.Stages(v.race.Hidden > 0)
	at, _ := slices.BinarySearch(stages, v.stage)
	if to := at + by; to == clamp(to, len(stages)) || v.moveSample(by) {
		v.stage, v.scroll, v.checking = stages[cycle(at, by, len(stages))], 0, false
	}
}

// moveSample goes on into the next epoch, or back into the last, if there is one.
func (v *stepView) moveSample(by int) (moved bool) {
	count, epoch := v.race.Train.Len(), v.epoch
	to := v.position() + by
	if to != clamp(to, count) {
		epoch += by
	}
	if moved = epoch >= 0 && epoch <= v.race.Epochs; moved {
		v.seekSample(epoch, cycle(to, 0, count))
	}
	return moved
}

func (v *stepView) moveColumn(by int) {
	if v.column = clamp(v.column+by, len(v.path)); v.column == hiddenColumn && v.race.Hidden == 0 {
		v.column += by
	}
}

func (v *stepView) choose(column, unit int) {
	sizes := [3]int{len(v.race.Coding), v.race.Hidden, v.race.Targets().Outputs()}
	v.column, v.path[column], v.scroll = column, clamp(unit, sizes[column]), 0
}

func (v *stepView) work(showing bool) {
	key := stepKey{v.race, v.lane, v.position()}
	v.update.follow(v.App, showing, key, func(ctx context.Context) stepUpdate {
		u, sample := key.race.Update(ctx, key.lane, key.position)
		return stepUpdate{key, u, sample}
	})
}

// selection is the path, and the stage, fitted to one network.
type selection struct {
	walk.Walk
	stage  walk.Stage
	units  []int // one in each layer, from the inputs on
	column int   // index into units
}

func (v *stepView) selection(u *model.Update, digits int) selection {
	s := selection{Walk: walk.Walk{Update: u, Digits: digits}, units: slices.Clone(v.path[:]), column: v.column}
	stages := walk.Stages(s.HasHidden())
	at, _ := slices.BinarySearch(stages, v.stage)
	if s.stage = stages[at]; !s.HasHidden() {
		s.units, s.column = slices.Delete(s.units, hiddenColumn, outputColumn), v.column/2
	}
	for i, size := range u.Before.Sizes() {
		s.units[i] = clamp(s.units[i], size)
	}
	return s
}

// weight returns the selected weight in the stage's layer.
func (s *selection) weight() model.Parameter {
	layer := s.Layer(s.stage)
	if s.stage == walk.Sample {
		layer = 0
	}
	return model.Parameter{Layer: layer, From: s.units[layer], To: s.units[layer+1]}
}

func (v *stepView) draw(a canvas.Area) {
	u := v.update.value
	if u == nil {
		drawWaiting(a)
		return
	}
	digits := 6
	if a.W >= 110 {
		digits = 9
	}
	s, r := v.selection(u.Update, digits), u.race
	working := a.CutBottom(max(7, min(a.H*2/5, 12)))
	class := r.Train.Classes[u.sample]
	inside := a.Box(canvas.Faint, report.LaneName(a.Look, r, u.lane),
		canvas.Plain.Of(a.T(" · epoch %d, sample %d of %d · row %d, ", r.Epoch+1, u.position+1, r.Train.Len(), r.Train.Rows[u.sample]+1)),
		(canvas.Class(class) | canvas.Bold).Of(r.Dataset.Classes[class].Name))
	a.Caption(a.H-1, stageStrip(&s)...)
	names := func(input int) string { return words.Input(r.Dataset.Table, r.Coding[input]) }
	drawDiagram(inside.Sub(1, 0, inside.W-1, inside.H), &s, names, func(layer, unit int) {
		if layer == len(s.units)-1 {
			layer = outputColumn
		}
		v.choose(layer, unit)
	})
	v.drawWorking(working, &s)
}

func stageStrip(s *selection) (strip canvas.Line) {
	for _, stage := range walk.Stages(s.HasHidden()) {
		span := canvas.Dim.Of(stage.Symbol())
		if stage == s.stage {
			span = (canvas.Accent | canvas.Bold | canvas.Reverse).Of(" " + stage.Symbol() + " ")
		}
		strip = append(strip, canvas.Faint.Of(" › "), span)
	}
	return strip[1:]
}

func (v *stepView) drawWorking(a canvas.Area, s *selection) {
	p := s.weight()
	title, remark, formulas := s.stage.Title(), s.Remark(s.stage), s.Formulas(s.stage)
	focus := p.From
	if s.stage == walk.HiddenGradient {
		focus = s.units[outputColumn]
	}
	working := s.Lines(s.stage, p.To, focus)
	if v.checking {
		formulas, working, remark = nil, nil, phrase.New("E₊ and E₋ are the error with the value moved by ±ε, and ε = %s.", model.Number(model.CheckStep))
		title = phrase.New("%s and its threshold: BP and the finite difference agree", s.Name(p))
		for _, q := range []model.Parameter{p, {Layer: p.Layer, From: model.Threshold, To: p.To}} {
			check := s.Check(q)
			if working = append(working, s.CheckLines(q, check)...); !check.Agrees() {
				title = phrase.New("%s and its threshold: they differ, as E is not smooth within ε", s.Name(p))
			}
		}
	}

	inside := a.Box(canvas.Faint, canvas.Bold.Of(a.Say(title))).Inset(1, 0)
	if formulas != nil {
		heading := inside.Wrap(inside.W, 0, canvas.Plain.Of(strings.Join(formulas, ",   ")))
		inside.CutTop(len(heading) + min(1, inside.H/8)).WriteLines(heading)
	}
	var lines []canvas.Line
	for _, line := range working {
		lines = append(lines, inside.Wrap(inside.W, 4, line...)...)
	}
	if !remark.IsZero() {
		lines = append(lines, inside.Wrap(inside.W, 0, canvas.Dim.Of(a.Say(remark)))...)
	}
	// A long sum opens at the selected weight's term.
	home := canvas.Window(slices.IndexFunc(lines, func(l canvas.Line) bool {
		return slices.ContainsFunc(l, func(s canvas.Span) bool { return s.Style == walk.Focus })
	}), len(lines), inside.H)
	top := max(0, min(home+v.scroll, len(lines)-inside.H))
	v.scroll = top - home
	inside.WriteLines(lines[top:])
	if len(lines) > inside.H {
		a.Caption(a.H-1, canvas.Accent.Of(a.T("lines %d–%d of %d: pgup pgdn", top+1, top+inside.H, len(lines))))
	} else {
		a.Caption(a.H-1, canvas.Dim.Of(a.T("weights above:")), canvas.Positive.Of(a.T("  ▪ positive  ■ large")), canvas.Negative.Of(a.T("  ▫ negative  □ large")))
	}
}
