package report

import (
	"fmt"
	"math"
	"slices"

	"bplab/data/phrase"
	"bplab/model"
	"bplab/ui/canvas"
	"bplab/ui/chart"
	"bplab/ui/words"
)

// StudyTable gives each order's figures under a header.
func StudyTable(l canvas.Look, s *model.Study) []canvas.Line {
	rows := []canvas.Line{{
		{}, canvas.Dim.Of(l.T("median epochs")), canvas.Dim.Of(l.T("quartiles")), canvas.Dim.Of(l.T("never reached")),
		canvas.Dim.Of(l.T("mean %s", words.Measures[words.Accuracy(s.HasTestRows())])),
	}}
	for i, o := range s.Outcomes {
		q := model.QuartilesOf(o.Epochs())
		rows = append(rows, canvas.Line{
			(canvas.Lane(i) | canvas.Bold).Of(Stroke(i).Sample() + " " + l.Say(words.Order(o.Order))),
			canvas.Bold.Of(words.Epochs(q.Median, s.Epochs)),
			canvas.Plain.Of(words.Epochs(q.Low, s.Epochs) + "–" + words.Epochs(q.High, s.Epochs)),
			canvas.Plain.Of(fmt.Sprintf("%d/%d", o.Missed(), s.Seeds)),
			canvas.Plain.Of(words.Percent(model.Mean(o.Accuracy))),
		})
	}
	return l.Table(2, "lr", rows...)
}

// StudyVerdicts gives, for each rival of the study's subject, the verdict and its figures.
func StudyVerdicts(l canvas.Look, s *model.Study) (lines []canvas.Line) {
	for _, duel := range s.Duels() {
		lines = append(lines,
			canvas.Line{canvas.Plain.Of(l.T("Against %s: ", words.Rival(duel))), canvas.Bold.Of(l.Say(words.DuelVerdict(duel)))},
			canvas.Line{canvas.Dim.Of("  " + l.Say(words.DuelFigures(duel)))})
	}
	return lines
}

// StudySummary gives a study's settings, figures and verdicts.
func StudySummary(l canvas.Look, s *model.Study) []canvas.Line {
	return slices.Concat([]canvas.Line{{canvas.Bold.Of(l.Say(words.Study(s)))}}, StudyTable(l, s), []canvas.Line{nil}, StudyVerdicts(l, s))
}

// The keys to a StudyChart.
var (
	BandKey = phrase.New(": median training error by epoch, and its quartiles")
	BoxKey  = phrase.New("epochs to the goal: ─ range  ▒ quartiles  █ median  ▶ never")
)

// StudyChart draws each order's median error within its quartile band and,
// below on the same axis, the spread of its epochs to the goal.
func StudyChart(a canvas.Area, s *model.Study, log bool) *chart.Plot {
	boxes := a.CutBottom(len(s.Outcomes))
	ranges := [][]float64{{s.Goal}}
	for _, o := range s.Outcomes {
		ranges = append(ranges, o.Band.Low, o.Band.High)
	}
	plot := chart.New(a, s.Epochs, chart.Fit(log, ranges...))
	plot.Rule(s.Goal, a.T("goal"), canvas.Dim)
	// The subject is drawn last, and so on top.
	var order []int
	for i := range s.Outcomes {
		if &s.Outcomes[i] == s.Subject() {
			order = append(order, i)
		} else {
			order = append([]int{i}, order...)
		}
	}
	for _, i := range order {
		plot.Band(s.Kept, s.Outcomes[i].Band.Low, s.Outcomes[i].Band.High, canvas.Lane(i))
	}
	for _, i := range order {
		o := &s.Outcomes[i]
		plot.Curve(chart.Series{Values: o.Band.Median, At: s.Kept}, Stroke(i), canvas.Lane(i))
		q, row := model.QuartilesOf(o.Epochs()), boxes.Sub(0, i, boxes.W, 1)
		plot.Box(row, [5]float64{q.Least, q.Low, q.Median, q.High, q.Most}, canvas.Lane(i), a.Say(words.Order(o.Order)))
	}
	return plot
}

// A HeatMap is one figure over a sweep's grid.
type HeatMap struct {
	Title phrase.Phrase
	Cells []HeatCell // as the sweep's studies
}

// A HeatCell is a figure as text, and how good it is from 0 to 1. The zero value has not arrived yet.
type HeatCell struct {
	Text string
	Heat float64
}

// HeatMaps returns the subject's epochs to the goal, and its advantage over the
// first rival. Studies that have not arrived are nil, but at least one has.
func HeatMaps(studies []*model.Study) []HeatMap {
	epochs, advantage := HeatMap{Cells: make([]HeatCell, len(studies))}, HeatMap{Cells: make([]HeatCell, len(studies))}
	for i, s := range studies {
		if s == nil {
			continue
		}
		epochs.Title = phrase.New("%s: median epochs", words.Order(s.Subject().Order))
		median := model.QuartilesOf(s.Subject().Epochs()).Median
		// Heat is on fixed log scales, so that a cell keeps its shade as others arrive.
		epochs.Cells[i] = HeatCell{words.Epochs(median, s.Epochs), max(0, min(1, math.Log(float64(s.Epochs)/median)/math.Log(32)))}
		for _, duel := range s.Duels()[:min(1, len(s.Outcomes)-1)] {
			advantage.Title = phrase.New("its speed-up over %s", words.Order(duel.Rival))
			advantage.Cells[i] = advantageCell(duel)
		}
	}
	if advantage.Title.IsZero() {
		return []HeatMap{epochs}
	}
	return []HeatMap{epochs, advantage}
}

func advantageCell(d model.Duel) HeatCell {
	switch {
	case d.Neither == d.Wins+d.Ties+d.Losses:
		return HeatCell{Text: words.Dash}
	case !d.Clear:
		return HeatCell{Text: "≈"}
	}
	return HeatCell{words.Times(d.SpeedUp), max(0, min(1, math.Log(d.SpeedUp)/math.Log(16)))}
}

// HeatKey explains the signs in heat maps.
var HeatKey = phrase.New("≈ no clear difference   ∞ mostly it alone arrives   – no run arrives")

// DrawHeatMap draws a map with η down and hidden units across, and returns each
// cell's area. The selected cell, unless that is −1, stands out.
func DrawHeatMap(a canvas.Area, g model.Grid, m HeatMap, selected int) (cells []canvas.Area) {
	etas, hiddens := words.GridLabels(g)
	a.CutTop(1).Write(0, 0, canvas.Bold.Of(a.Say(m.Title)))
	margin := a.TextWidth("η") + 1
	for _, eta := range etas {
		margin = max(margin, len(eta)+1)
	}
	labels := a.CutLeft(margin)
	labels.WriteRight(margin-1, 1, canvas.Dim.Of("η"))
	w, h := a.W/len(hiddens), max(1, (a.H-2)/len(etas))
	a.WriteCentred(0, canvas.Dim.Of(a.T("hidden units")))
	for column, hidden := range hiddens {
		a.Sub(column*w, 1, w, 1).WriteCentred(0, canvas.Dim.Of(hidden))
	}
	for i, cell := range m.Cells {
		row, column := i/len(hiddens), i%len(hiddens)
		labels.WriteRight(margin-1, 2+row*h+(h-1)/2, canvas.Dim.Of(etas[row]))
		area := a.Sub(column*w, 2+row*h, w, h)
		cells = append(cells, area)
		style := canvas.Plain.On(canvas.Heat(int(math.Round(cell.Heat * (canvas.HeatLevels - 1)))))
		if cell.Text == "" {
			cell.Text, style = "·", canvas.Faint
		}
		if i == selected {
			style = canvas.Bold | canvas.Reverse
		}
		area.Fill(' ', style)
		area.WriteCentred((h-1)/2, style.Of(cell.Text))
	}
	return cells
}

// Sweep gives a finished sweep as text.
func Sweep(l canvas.Look, g model.Grid, studies []*model.Study) string {
	text := l.Sprint(canvas.Line{canvas.Bold.Of(l.Say(words.Sweep(studies[0])))}, nil)
	for _, m := range HeatMaps(studies) {
		var c canvas.Canvas
		DrawHeatMap(c.Begin(l, max(40, 10+9*len(g.Hiddens)), 3+len(g.Etas)), g, m, -1)
		text += c.String() + "\n\n"
	}
	return text + l.Sprint(canvas.Line{canvas.Dim.Of(l.Say(HeatKey))})
}
