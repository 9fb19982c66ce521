package screen

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"

	"bplab/model"
	"bplab/ui/words"
)

func (d *driver) errors() []float64 { return d.race.Lanes[0].Curves[model.Error] }

func TestTheNumbersDoNotDependOnPaceOrLooking(t *testing.T) {
	const flags = "--eta 2 --epochs 60 "
	want := drive(flags).keys("space").errors()
	for name, d := range map[string]*driver{
		"paced":         drive(flags + "--pace 700").keys("space"),
		"stepping back": drive(flags).keys("→×30 ←×12 → home →×5 space"),
		"hurried":       drive(flags).mash("→×30 ←×12 r →×7 ] [ space").rest(),
		"looking":       drive(flags).keys("→×4 2 →×9 3 →×20 c v ⇧↓ 4 u 5 1 space"),
	} {
		if !slices.Equal(d.errors(), want) {
			t.Errorf("%s gives other numbers", name)
		}
	}
}

func TestEtaKeysAreReplayed(t *testing.T) {
	d := drive("").keys("→×10 ↑ →×10 ↑×2 →×10").expect(t, "─▲▲", "▲10: η 1  ▲20: η 5")
	if got := words.Replay(d.race); !strings.Contains(got, "--eta 0.5 --eta-at 10:1,20:5 --hidden 8 --epochs 30") {
		t.Errorf("replay is %s", got)
	}
	d.keys("←×15 ↓×3")
	if got := words.Replay(d.race); !strings.Contains(got, "--eta-at 10:1,15:0.1 ") || d.race.Last() != 15 {
		t.Errorf("after stepping back, replay is %s and history runs to %d", got, d.race.Last())
	}
	if d.keys("r"); d.race.Eta != 0.1 || len(d.race.EtaAt) != 0 {
		t.Errorf("restart has η %g %v", d.race.Eta, d.race.EtaAt)
	}
}

func TestRaceKeys(t *testing.T) {
	d := drive("").keys("space").expect(t, "200/200", "done")
	d.keys("space").expect(t, "400/400")
	d.keys("]").expect(t, "4-9-3", "before: hidden 8")
	d.keys("s").expect(t, "seed 2", "before: seed 1")
	d.keys("O o").expect(t, "grouped", "clustered")
	d.keys("m").expect(t, "test error, log scale").keys("m m").expect(t, "100%")
	d.keys("e ↓×3 3 ↓×3 5 0 enter").expect(t, "4-3-3", "50/50")
	if d.keys("q"); !d.quitted {
		t.Error("q did not quit")
	}
}

func TestChangingTheShapeDropsTheWeightsFile(t *testing.T) {
	const flags = "--weights ../../testdata/reference/start-4-8-3.json"
	for _, keys := range []string{"]", "d ↓ enter", "e ↓×3 5 enter"} {
		if d := drive(flags).keys(keys).expect(t, "--weights file is dropped"); d.race.Given != nil {
			t.Errorf("%s kept it", keys)
		}
	}
}

func TestSteppingPastTheLastSampleReachesTheNextEpoch(t *testing.T) {
	d := drive("--data xor").keys("3 →×35")
	last := d.update().After
	if d.keys("→").expect(t, "epoch 2, sample 1 of 4"); last.Distance(d.race.Network(0)) != 0 {
		t.Error("the race has other weights")
	}
	d.keys("←").expect(t, "epoch 1, sample 4 of 4", "The error afterwards")
}

func TestMemoryShowsTheTurnOfClassesAtAnyWidth(t *testing.T) {
	d := drive("").keys("2")
	for width := 80; width <= 200; width += 7 {
		d.resize(width, 24).expect(t, "class aaaaaaaa", "class "+strings.Repeat("abc", 10))
	}
}

func TestAHiddenScreenDoesNoWork(t *testing.T) {
	d := drive("").keys("2 3 4 5").mash("6 1").rest()
	if d.views[1].(*memoryView).memories.value != nil || d.views[5].(*evidenceView).study != nil {
		t.Error("a hidden screen holds results")
	}
}

func TestEvidenceIsCancelledAndRacesACell(t *testing.T) {
	d := drive("--epochs 100000").mash("6 esc").rest().expect(t, "Cancelled")
	d.mash("v ⇧↓ ⇧→")
	d.views[5].(*evidenceView).cancelled = false
	d.mash("enter space").rest().expect(t, "4-16-3  η 1")
}

func TestTheMouse(t *testing.T) {
	d := drive("").keys("space")
	d.send(tea.MouseClickMsg{X: 22, Y: 8, Button: tea.MouseLeft})
	d.rest().expect(t, "100/200", words.Error(d.errors()[100]))
	d.send(tea.MouseClickMsg{X: 20, Y: 0, Button: tea.MouseLeft})
	d.rest().expect(t, "class errors through epoch 101")
}

func TestPastedTextIsNotTakenForKeys(t *testing.T) {
	if d := drive("").paste("q]]"); d.quitted || d.race.Hidden != 8 {
		t.Error("the paste acted")
	}
}

func TestLoadingAndExporting(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, text := range map[string]string{
		"bad.csv":       "a,b,class\n1,2,x\n3\n5,6,y\n",
		"unclear.csv":   "colour,size,ripe\n" + strings.Repeat("red,1.5,yes\ngreen,2.5,no\nred,3.5,no\ngreen,0.5,yes\n", 4),
		"\x1b[31m好.csv": "a,class\n1.5,x\n2.5,x\n3.5,y\n4.5,y\n",
	} {
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Skip(err)
		}
	}
	d := drive("").keys("→×7 d ↑ enter").expect(t, "好.csv")
	if strings.Contains(d.View().Content, "\x1b") {
		t.Error("a name's escape code is on screen")
	}
	d.paste("bad").keys("enter").expect(t, "line 3").keys("esc").expect(t, "iris 4-8-3", "7/200")
	d.keys("d ↑ enter").paste("unc").keys("enter").expect(t, "Which column is the label?")
	d.keys("enter").expect(t, "The label is column 3 (ripe)").keys("enter →×2 x x").expect(t, "Exported to")
	if files, _ := filepath.Glob("bplab-*/interleaved.json"); len(files) != 2 {
		t.Errorf("two exports made %v", files)
	}
}
