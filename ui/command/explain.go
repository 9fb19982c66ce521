package command

import (
	"strings"

	"github.com/spf13/cobra"

	"bplab/data/phrase"
	"bplab/model"
	"bplab/ui/canvas"
	"bplab/ui/walk"
)

func (c *call) explainCommand() *cobra.Command {
	var input, target string
	cmd := &cobra.Command{
		Use:         "explain",
		Short:       c.T("Work through one update with every number, to check homework"),
		Example:     examples("bplab explain --weights homework.json --input 0.05,0.1 --target 0.01,0.99"),
		Annotations: map[string]string{usedFlags: "weights eta eta-hidden activation json"},
		RunE:        func(*cobra.Command, []string) error { return c.explain(input, target) },
	}
	c.declareText(cmd.Flags(), &input, "input", "X,...", phrase.New("the sample's inputs, taken as given"))
	c.declareText(cmd.Flags(), &target, "target", "T,...", phrase.New("the target of each output"))
	return cmd
}

func (c *call) explain(input, target string) error {
	if c.settings.Weights == "" {
		return wrong(phrase.New("explain needs --weights with a network file, and --input and --target"))
	}
	saved, err := model.OpenNetwork(c.settings.Weights)
	if err != nil {
		return err
	}
	shape := saved.Shape()
	x, err := vector("input", input, shape[0], phrase.New("one number for each input (%d), with commas between", shape[0]))
	if err != nil {
		return err
	}
	outputs := shape[len(shape)-1]
	t, err := vector("target", target, outputs, phrase.New("one number for each output (%d), with commas between", outputs))
	if err != nil {
		return err
	}
	if _, chosen := c.choices["activation"]; !chosen {
		c.settings.Activation = saved.HiddenActivation()
	}
	w := walk.Walk{Update: model.Explain(saved.Network(c.settings.Activation), x, t, c.settings.Rates(1)), Digits: 9}
	if c.json {
		return printJSON(c, newUpdateJSON(w))
	}
	c.printWalk(w)
	return nil
}

func vector(flag, text string, length int, accepts phrase.Phrase) ([]float64, error) {
	items, numbers := model.List(text), make([]float64, length)
	for i := range numbers {
		if len(items) != length || !model.ParseNumber(&numbers[i], items[i]) {
			return nil, model.BadValue(flag, text, accepts)
		}
	}
	return numbers, nil
}

func (c *call) printWalk(w walk.Walk) {
	const width = 100
	c.printLines(canvas.Line{canvas.Dim.Of(c.T("Thresholds are subtracted. A weight's [i,j] is from i to j; ' marks a new value."))})
	for i, stage := range walk.Stages(w.HasHidden()) {
		lines := []canvas.Line{nil, {canvas.Bold.Of(c.T("%d. %s", i+1, stage.Title()))}}
		add := func(line ...canvas.Span) {
			if c.Width(line...) > 0 {
				lines = append(lines, c.Wrap(width, 7, append(canvas.Line{canvas.Plain.Of("   ")}, line...)...)...)
			}
		}
		add(canvas.Dim.Of(strings.Join(w.Formulas(stage), ",   ")))
		add(canvas.Dim.Of(c.Say(w.Remark(stage))))
		for unit := range w.Units(stage) {
			for _, line := range w.Lines(stage, unit, walk.Every) {
				add(line...)
			}
		}
		c.printLines(lines...)
	}
}

type updateJSON struct {
	Input       []model.Float   `json:"input"`
	Target      []model.Float   `json:"target"`
	Alpha       []model.Float   `json:"alpha,omitempty"`
	B           []model.Float   `json:"b,omitempty"`
	Beta        []model.Float   `json:"beta"`
	O           []model.Float   `json:"o"`
	Error       model.Float     `json:"error"`
	G           []model.Float   `json:"g"`
	E           []model.Float   `json:"e,omitempty"`
	DeltaW      [][]model.Float `json:"delta_w"`
	DeltaTheta  []model.Float   `json:"delta_theta"`
	DeltaV      [][]model.Float `json:"delta_v,omitempty"`
	DeltaGamma  []model.Float   `json:"delta_gamma,omitempty"`
	OutputAfter []model.Float   `json:"o_after"`
	ErrorAfter  model.Float     `json:"error_after"`
	After       *model.Saved    `json:"after"`
}

func newUpdateJSON(w walk.Walk) updateJSON {
	deltas := func(layer, from int) (row []model.Float) {
		for to := range w.Before.Layers[layer].Units() {
			row = append(row, model.Float(w.Delta(model.Parameter{Layer: layer, From: from, To: to})))
		}
		return row
	}
	matrix := func(layer int) (rows [][]model.Float) {
		for from := range w.Before.Layers[layer].Inputs() {
			rows = append(rows, deltas(layer, from))
		}
		return rows
	}
	last := len(w.Before.Layers) - 1
	hidden, output := w.Before.Layers[0], w.Before.Layers[last]
	u := updateJSON{
		Input: model.Floats(w.X), Target: model.Floats(w.T),
		Beta: model.Floats(output.Sums()), O: model.Floats(output.Outputs()), Error: model.Float(w.Error),
		G: model.Floats(output.Gradients()), DeltaW: matrix(last), DeltaTheta: deltas(last, model.Threshold),
		OutputAfter: model.Floats(w.After.Layers[last].Outputs()), ErrorAfter: model.Float(w.ErrorAfter), After: model.SaveWeights(w.After),
	}
	if w.HasHidden() {
		u.Alpha, u.B, u.E = model.Floats(hidden.Sums()), model.Floats(hidden.Outputs()), model.Floats(hidden.Gradients())
		u.DeltaV, u.DeltaGamma = matrix(0), deltas(0, model.Threshold)
	}
	return u
}
