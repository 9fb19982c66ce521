package data

import (
	"context"
	"math"
	"slices"

	"bplab/data/table"
)

// An Input is how one input of the network comes from a table's row.
type Input struct {
	Column   int     // index into the table's columns
	Category int     // the category that this input is 1 for, or NoCategory in a column of numbers
	Min, Max float64 // over the training rows
	Fill     float64 // stands in for a missing cell
}

// NoCategory marks an input that is its column's number.
const NoCategory = -1

// A Coding turns rows into inputs: text columns one-hot, gaps filled, and all
// scaled so that the training rows span [0, 1].
type Coding []Input

// Inputs lists the inputs that a table's columns give, not yet fitted to any rows.
func Inputs(columns []table.Column) Coding {
	var coding Coding
	for c, column := range columns {
		if column.Role == table.Numeric {
			coding = append(coding, Input{Column: c, Category: NoCategory})
		}
		if column.Role == table.Categorical {
			for category := range column.Categories {
				coding = append(coding, Input{Column: c, Category: category})
			}
		}
	}
	return coding
}

// Fit learns a coding from the training rows alone. A gap is filled with its
// column's mean or, in a text column, its commonest category.
func Fit(ctx context.Context, t *table.Table, train []int) (Coding, error) {
	coding := Inputs(t.Columns)
	known := make([]float64, len(coding))
	sums := make([]float64, len(coding))
	for _, r := range train {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		row := t.Row(r)
		for i := range coding {
			in := &coding[i]
			if math.IsNaN(row[in.Column]) {
				continue
			}
			x := in.read(row)
			if known[i] == 0 || x < in.Min {
				in.Min = x
			}
			if known[i] == 0 || x > in.Max {
				in.Max = x
			}
			known[i]++
			sums[i] += x
		}
	}
	for i := range coding {
		in := &coding[i]
		switch in.Category {
		case NoCategory:
			in.Fill = sums[i] / max(known[i], 1)
		case 0:
			counts := sums[i : i+len(t.Columns[in.Column].Categories)]
			coding[i+slices.Index(counts, slices.Max(counts))].Fill = 1
		}
	}
	return coding, nil
}

func (in *Input) read(row []float64) float64 {
	switch cell := row[in.Column]; {
	case math.IsNaN(cell):
		return in.Fill
	case in.Category == NoCategory:
		return cell
	case cell == float64(in.Category):
		return 1
	}
	return 0
}

// Encode writes a row's inputs into x.
func (c Coding) Encode(x, row []float64) {
	for i := range c {
		x[i] = 0 // what a constant column becomes
		if in := &c[i]; in.Max > in.Min {
			x[i] = (in.read(row) - in.Min) / (in.Max - in.Min)
		}
	}
}

// Unscale returns the value, in the column's own units, that an input of x stands for.
func (in *Input) Unscale(x float64) float64 { return float64(in.Min*(1-x)) + float64(in.Max*x) }
