package chart

import (
	"math"
	"strconv"

	"bplab/ui/canvas"
)

// Gutter is the width of the vertical axis with its labels. It is fixed, so that
// a chart does not shift when its scale changes.
const Gutter = 7

// A Plot is a pair of axes. The horizontal one counts from 0, on the vertical
// axis itself, to End.
type Plot struct {
	canvas.Area // inside the axes
	Scale       Scale
	End         int

	labels, axis canvas.Area
}

// New draws the axes, which take the Gutter and two rows.
func New(a canvas.Area, end int, scale Scale) *Plot {
	p := &Plot{Scale: scale, End: max(end, 1), axis: a.CutBottom(2)}
	p.labels = a.CutLeft(Gutter)
	p.Area = a
	p.labels.Sub(Gutter-1, 0, 1, p.H).Fill('│', canvas.Faint)
	ticks := scale.Ticks(p.H)
	if len(ticks) == 0 || p.Row(ticks[len(ticks)-1]) > 1 {
		ticks = append(ticks, scale.High)
	}
	if p.Row(ticks[0]) < p.H-2 {
		ticks = append(ticks, scale.Low)
	}
	for _, tick := range ticks {
		p.label(tick, canvas.Dim)
	}

	p.axis.Sub(Gutter, 0, p.W, 1).Fill('─', canvas.Faint)
	p.axis.Put(Gutter-1, 0, '└', canvas.Faint)
	room := len(strconv.Itoa(p.End)) + 4
	step := int(roundUp(max(1, float64(p.End*room)/float64(max(p.W, 1)), float64(p.End)/10)))
	tick := func(x int) {
		text := strconv.Itoa(x)
		if x > 0 {
			p.axis.Put(Gutter+p.Column(x), 0, '┬', canvas.Faint)
		}
		p.axis.Write(min(Gutter+p.Column(x)-len(text)/2, p.axis.W-len(text)), 1, canvas.Dim.Of(text))
	}
	for x := 0; x < p.End && p.Column(x)+3*(room-4)/2+2 <= p.W; x += step { // the End's label needs room
		tick(x)
	}
	tick(p.End)
	return p
}

func (p *Plot) label(value float64, style canvas.Style) {
	row := p.Row(value)
	p.labels.Sub(0, row, Gutter-1, 1).Fill(' ', canvas.Plain)
	text := p.Scale.label(value)
	p.labels.WriteRight(max(Gutter-2, min(len(text), Gutter-1)), row, style.Of(text))
	p.labels.Put(Gutter-1, row, '┤', canvas.Faint)
}

// Column returns the column whose span holds x; for 0, that is the axis, at −1.
func (p *Plot) Column(x int) int { return (x*p.W+p.End-1)/p.End - 1 }

// Row returns the row nearest to a value that is not NaN.
func (p *Plot) Row(value float64) int { return p.H - 1 - int(math.Round(p.height(value))) }

func (p *Plot) height(value float64) float64 { return p.Scale.share(value) * float64(p.H-1) }

// Rule draws a dashed line at a value, behind what is already there, and labels
// it on the axis. Its name is written if there is room.
func (p *Plot) Rule(value float64, name string) {
	y, end := p.Row(value), p.W
	if width := p.TextWidth(name) + 1; name != "" && p.free(p.W-width, y, width) {
		p.WriteRight(p.W, y, canvas.Dim.Of(name))
		end -= width
	}
	for x := range end {
		if p.Empty(x, y) {
			p.Put(x, y, '┄', canvas.Dim.On(p.Shade(x, y)))
		}
	}
	p.label(value, canvas.Dim)
}

func (p *Plot) free(x, y, width int) bool {
	for column := x; column < x+width; column++ {
		if !p.Empty(column, y) {
			return false
		}
	}
	return true
}

// Cursor draws an upright line at x, behind what is already there.
func (p *Plot) Cursor(x int) {
	for y := range p.H {
		if p.Empty(p.Column(x), y) {
			p.Put(p.Column(x), y, '┊', canvas.Dim)
		}
	}
	p.axis.Put(Gutter+p.Column(x), 0, '┴', canvas.Bold)
}

// Mark points to x on the horizontal axis.
func (p *Plot) Mark(x int, style canvas.Style) { p.axis.Put(Gutter+p.Column(x), 0, '▲', style) }

// Dot marks a point.
func (p *Plot) Dot(x int, value float64, glyph rune, style canvas.Style) {
	if !math.IsNaN(value) {
		p.Put(max(0, p.Column(x)), p.Row(value), glyph, style)
	}
}

// OnPick reports the x under the mouse.
func (p *Plot) OnPick(pick func(x int)) {
	p.labels.OnClick(func(int, int) { pick(0) })
	p.OnClick(func(column, _ int) { pick((column + 1) * p.End / p.W) })
}

// Band shades between two series, whose k-th values are at at[k].
func (p *Plot) Band(at []int, low, high []float64, style canvas.Style) {
	lows, highs := p.bucket(Series{low, at}), p.bucket(Series{high, at})
	Pixels(p.Area, func(x, y int) Paint {
		height := float64(p.H-1) + 0.25 - float64(y)/2
		if x+1 < len(lows) && height >= lows[x+1].last-0.25 && height <= highs[x+1].last+0.25 {
			return Paint{style.Pale(), '░'}
		}
		return Paint{}
	})
}

// Box draws, in a row under the plot, whiskers from the least of five values to
// the greatest, and a bar between the quartiles. Values past the End run off it.
func (p *Plot) Box(row canvas.Area, five [5]float64, style canvas.Style) {
	var columns [5]int
	for i, x := range five {
		columns[i] = max(0, p.Column(int(math.Round(min(x, float64(2*p.End))))))
	}
	row = row.Sub(Gutter, 0, p.W, 1)
	row.Sub(columns[0], 0, columns[4]-columns[0]+1, 1).Fill('─', style)
	row.Sub(columns[1], 0, columns[3]-columns[1]+1, 1).Fill('▒', style)
	row.Put(columns[2], 0, '█', style)
	if columns[4] >= p.W {
		row.Put(p.W-1, 0, '▶', style)
	}
}

// Note writes a value beside x, in the highest free row or, failing that, in row n.
func (p *Plot) Note(x, n int, text canvas.Span) {
	width := p.Width(text)
	left := p.Column(x) + 2
	if left+width > p.W {
		left = p.Column(x) - 1 - width
	}
	for y := range p.H {
		if p.free(left, y, width) {
			p.Write(left, y, text)
			return
		}
	}
	p.Write(left, n, text)
}
