package command

import (
	"os"

	"github.com/spf13/cobra"

	"bplab/data"
	"bplab/data/phrase"
	"bplab/data/table"
	"bplab/model"
	"bplab/ui/export"
	"bplab/ui/words"
)

func (c *call) predictCommand() *cobra.Command {
	return &cobra.Command{
		Use:         "predict",
		Short:       c.T("Classify new rows with an exported network, as CSV"),
		Example:     examples("bplab train --out report", "bplab predict --weights report/interleaved.json --data new-rows.csv"),
		Annotations: map[string]string{usedFlags: "weights data label ignore encoding json"},
		RunE:        c.predict,
	}
}

type predictionJSON struct {
	Row       int           `json:"row"`
	Predicted *string       `json:"predicted"`
	Actual    *string       `json:"actual,omitempty"`
	Outputs   []model.Float `json:"outputs"`
}

func (c *call) predict(cmd *cobra.Command, _ []string) error {
	if c.settings.Weights == "" || c.choices["data"] == "" {
		return wrong(phrase.New("predict needs --weights with an exported network and --data with the new rows"))
	}
	saved, err := model.OpenNetwork(c.settings.Weights)
	if err != nil {
		return err
	}
	var t *table.Table
	predictions, err := withProgress(c, reading, func(progress model.Progress) (predictions []model.Prediction, err error) {
		t, predictions, err = saved.Predict(cmd.Context(), c.settings.Source, os.Stdin, progress)
		return predictions, err
	})
	if err != nil {
		return err
	}
	for _, note := range t.Notes {
		c.note(phrase.New("Note: %s", note))
	}

	name := func(class int) *string {
		if class == data.NoClass {
			return nil
		}
		return &t.Classes[class].Name
	}
	var rows []predictionJSON
	var labelled, right int
	for _, p := range predictions {
		rows = append(rows, predictionJSON{p.Row + 1, name(p.Predicted), name(p.Actual), model.Floats(p.Outputs)})
		if p.Actual != data.NoClass {
			if labelled++; p.Right() {
				right++
			}
		}
	}
	if labelled > 0 {
		c.note(phrase.New("Right on %d of the %d labelled rows (%s).", right, labelled, words.Percent(float64(right)/float64(labelled))))
	}
	if c.json {
		return printJSON(c, map[string][]predictionJSON{"predictions": rows})
	}
	c.print(string(export.Predictions(t, predictions)))
	return nil
}
