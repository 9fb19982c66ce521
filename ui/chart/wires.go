package chart

import (
	"math"

	"bplab/ui/canvas"
)

// Wires collects straight lines as braille dots, two across and four down in a cell.
type Wires struct {
	area  canvas.Area
	cells []wireCell
}

type wireCell struct {
	dots  rune
	style canvas.Style
	rank  int
}

// NewWires starts a drawing that spans an area from side to side.
func NewWires(a canvas.Area) *Wires { return &Wires{a, make([]wireCell, a.W*a.H)} }

// A Wire runs from a row on the left to a row on the right. In a cell that
// wires share, those of the highest rank hide the others.
type Wire struct {
	From, To  int
	Thickness int // in dots
	Dashed    bool
	Style     canvas.Style
	Rank      int
}

var brailleDots = [4][2]rune{{0x01, 0x08}, {0x02, 0x10}, {0x04, 0x20}, {0x40, 0x80}}

// Add draws a wire.
func (w *Wires) Add(wire Wire) {
	across, down := 2*w.area.W-1, 4*(wire.To-wire.From)
	steps := max(across, down, -down)
	for step := 0; step <= steps && across > 0; step++ {
		if wire.Dashed && step%6 >= 4 {
			continue
		}
		x := (2*step*across + steps) / (2 * steps)
		top := 4*wire.From + 2 - wire.Thickness/2 + int(math.Round(float64(step*down)/float64(steps)))
		for y := max(top, 0); y < min(top+wire.Thickness, 4*w.area.H); y++ {
			cell := &w.cells[y/4*w.area.W+x/2]
			if wire.Rank > cell.rank {
				*cell = wireCell{rank: wire.Rank}
			}
			if wire.Rank == cell.rank {
				cell.dots, cell.style = cell.dots|brailleDots[y%4][x%2], wire.Style
			}
		}
	}
}

// Draw puts the wires on the canvas.
func (w *Wires) Draw() {
	for i, cell := range w.cells {
		if cell.dots != 0 {
			w.area.Put(i%w.area.W, i/w.area.W, 0x2800+cell.dots, cell.style)
		}
	}
}
