package report

import (
	"math"
	"strconv"

	"bplab/data/phrase"
	"bplab/model"
	"bplab/ui/canvas"
	"bplab/ui/words"
)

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
		epochs.Cells[i] = HeatCell{words.Epochs(math.Round(median), s.Epochs), max(0, min(1, math.Log(float64(s.Epochs)/median)/math.Log(32)))}
		for _, duel := range s.Duels()[:min(1, len(s.Outcomes)-1)] {
			advantage.Title = phrase.New("times as fast as %s", words.Order(duel.Rival))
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
	case d.Neither == d.Seeds():
		return HeatCell{Text: words.Dash}
	case !d.Clear:
		return HeatCell{Text: "≈"}
	}
	text := words.SpeedUp(d, func(ratio float64) string {
		if ratio < 9.95 {
			return strconv.FormatFloat(ratio, 'f', 1, 64)
		}
		return strconv.FormatFloat(ratio, 'f', 0, 64)
	})
	return HeatCell{text, max(0, min(1, math.Log(d.Bound)/math.Log(16)))}
}

// HeatKey explains the signs in heat maps.
var HeatKey = phrase.New("> cut off by the last epoch   ≈ no clear difference   – goal never reached")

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
	if h > 2 {
		h -= 1 - h%2 // so that the figure is in the middle
	}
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
