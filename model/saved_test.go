package model_test

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"bplab/model"
)

func TestASavedNetworkPredictsAsItsRaceDid(t *testing.T) {
	for _, flags := range []string{"--data penguins --activation tanh", "--data wine --outputs single", "--data iris --hidden 0"} {
		r := finish(flags + " --epochs 3")
		saved := must(model.ReadNetwork(bytes.NewReader(must(json.Marshal(r.Save(1))))))
		_, predictions, err := saved.Predict(background, r.Source, nil, nil)
		if err != nil {
			t.Fatal(err)
		}
		for _, samples := range []*model.Samples{r.Train, r.Test} {
			for _, want := range r.Results(background, 1, samples).Predictions {
				if got := predictions[want.Row]; got.Predicted != want.Predicted || got.Outputs[0] != want.Outputs[0] {
					t.Fatalf("%s: %+v, want %+v", flags, got, want)
				}
			}
		}
	}
}

var mistakes = map[string]string{
	`{"layers": [{"weights": [[1, 2], [3]], "thresholds": [0, 0]}]}`:                                         "layer 1, row 2 has 1 weights",
	`{"layers": [{"weights": [[1]], "thresholds": [0]}, {"weights": [[1], [2 3]], "thresholds": [0]}]}`:      "layer 2, row 2 of the weights",
	`{"layers": [{"weights": [[1], [null]], "thresholds": [0]}]}`:                                            "layer 1, row 2 of the weights",
	`{"layers": [{"weights": [[1], ["2"]], "thresholds": [0]}]}`:                                             "layer 1, row 2 of the weights",
	`{"layers": [{"weights": [[1], [2], [1/2]], "thresholds": [0]}]}`:                                        "layer 1, row 3 of the weights",
	`{"layers": [{"weights": [[1e999]], "thresholds": [0]}]}`:                                                "layer 1, row 1 of the weights",
	`{"layers": [{"weights": [1, 2], "thresholds": [0]}]}`:                                                   "layer 1, row 1 of the weights",
	`{"layers": [{"weights": [[1]], "thresholds": [0,]}]}`:                                                   "layer 1, the thresholds",
	`{"layers": [{"weights": [[1]], "biases": [0]}]}`:                                                        `"biases" does not belong`,
	`{"layers": [{"weights": [[1]], "thresholds": [0], "weights": [[2]], "thresholds": [0]}]}`:               `layer 1: "weights" does not belong`,
	`{"layers": [{"weights": [[1]]}]}`:                                                                       `layer 1 needs`,
	`{"layers": [{"weights": [[1, 2]], "thresholds": [0, 0]}, {"weights": [[1]], "thresholds": [0]}]}`:       "layer 2 has 1 rows",
	`{"format": 2, "layers": 7}`:                                                                             "newer bplab",
	`{"activaton": "tanh", "layers": [{"weights": [[1]], "thresholds": [0]}]}`:                               "activaton",
	`{"classes": ["a", "b"], "columns": [{"role": "x"}], "layers": [{"weights": [[1]], "thresholds": [0]}]}`: "damaged",
	`{"format": 1, "lay`: "not a whole network file",
	``:                   "not a whole network file",
	`{}`:                 `0 "layers"`,
}

func TestMistakesInANetworkFileAreLocated(t *testing.T) {
	for text, want := range mistakes {
		if _, err := model.ReadNetwork(strings.NewReader(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v, want %q", text, err, want)
		}
	}
}

func TestANetworkFileAsItIsTyped(t *testing.T) {
	saved := must(model.ReadNetwork(strings.NewReader("\ufeff" + `{“activation”："ReLU"， "layers": [{"weights": [[.5，−.25]], "thresholds": [−１, 2]}]}`)))
	if layer := saved.Layers[0]; saved.Activation != "relu" || layer.Weights[0][0] != 0.5 || layer.Weights[0][1] != -0.25 || layer.Thresholds[0] != -1 {
		t.Errorf("%+v", saved)
	}
}

func piped(flags, text string) (model.Experiment, error) {
	return choices("--data - "+flags).Open(background, strings.NewReader(text), nil)
}

func TestStartWeightsRefuseReorderedColumns(t *testing.T) {
	const rows = "1.5,2.5,x\n3.5,0.5,y\n"
	path := filepath.Join(t.TempDir(), "net.json")
	race := must(model.NewRace(background, must(piped("", "p,q,class\n"+rows)), nil))
	if err := os.WriteFile(path, must(json.Marshal(race.Save(0))), 0o600); err != nil {
		t.Fatal(err)
	}
	for header, refused := range map[string]bool{"p,q,class\n": false, "q,p,class\n": true} {
		if _, err := piped("--weights "+path, header+rows); (err != nil) != refused {
			t.Errorf("%q: %v", header, err)
		}
	}
}

func TestGuessingTheCommonClassDoesNotReachTheDefaultGoal(t *testing.T) {
	if e := must(piped("", "p,class\n"+strings.Repeat("1.5,usual\n", 98)+"2.5,rare\n3.5,rare\n")); e.Goal != 0.005 {
		t.Errorf("the goal is %g, and guessing scores 0.0196", e.Goal)
	}
}

func FuzzReadNetwork(f *testing.F) {
	for text := range mistakes {
		f.Add([]byte(text))
	}
	f.Add(must(json.Marshal(finish("--data penguins --hidden 1 --epochs 1").Save(0))))
	f.Add(must(json.Marshal(finish("--data xor --hidden 0 --epochs 1").Save(0))))
	f.Fuzz(func(t *testing.T, text []byte) {
		saved, err := model.ReadNetwork(bytes.NewReader(text))
		if err != nil {
			if strings.ContainsAny(err.Error(), "\x1b\n\r") {
				t.Fatalf("unsafe message %q", err)
			}
			return
		}
		if net := saved.Network(saved.HiddenActivation()); !net.Finite() {
			t.Fatal("accepted weights that are not finite")
		}
		rows := strings.NewReader("x1,x2\n0,1\n")
		if table, predictions, err := saved.Predict(background, model.Source{Data: model.StandardInput}, rows, nil); err == nil && len(predictions) != table.Rows() {
			t.Fatal("a row has no prediction")
		}
	})
}
