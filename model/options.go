package model

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"bplab/data"
	"bplab/data/phrase"
	"bplab/data/table"
	"bplab/nn"
)

// An Option is a setting as text. This one declaration feeds the flags, the
// editor, the checks and the replay command.
type Option struct {
	Name        string
	Placeholder string
	Help        phrase.Phrase
	Accepts     phrase.Phrase
	Values      []string // the usual ones, for completion
	Get         func(*Settings) string
	set         func(*Settings, string) bool
}

// Activations names each nn.Activation.
var Activations = []string{nn.Sigmoid: "sigmoid", nn.Tanh: "tanh", nn.ReLU: "relu"}

// Options lists every setting, in the order in which they are applied and shown.
var Options = []Option{
	{
		Name: "data", Placeholder: "NAME|FILE|-", Values: BuiltinNames(),
		Help:    phrase.New("a built-in set, a table's path, or - for standard input"),
		Accepts: phrase.New("a table's path or one of %s", strings.Join(BuiltinNames(), ", ")),
		Get:     func(s *Settings) string { return s.Data },
		set:     func(s *Settings, text string) bool { s.Data = text; return text != "" },
	}, {
		Name: "label", Placeholder: "COL",
		Help: phrase.New("the column that holds the class: a name, or a number from 1"),
		Get:  func(s *Settings) string { return s.Label },
		set:  func(s *Settings, text string) bool { s.Label = text; return true },
	}, {
		Name: "ignore", Placeholder: "COL,...",
		Help: phrase.New("columns to leave out: names, or numbers from 1"),
		Get:  func(s *Settings) string { return s.Ignore },
		set:  func(s *Settings, text string) bool { s.Ignore = text; return true },
	}, {
		Name: "encoding", Placeholder: "NAME", Values: []string{"utf-8", "gbk", "big5", "windows-1252"},
		Help:    phrase.New("the text encoding of the table"),
		Accepts: phrase.New("an encoding's name, such as utf-8, gbk or windows-1252"),
		Get:     func(s *Settings) string { return cmp.Or(s.Encoding, "utf-8") },
		set:     func(s *Settings, text string) bool { s.Encoding = text; return table.CheckEncoding(text) },
	}, {
		Name: "order", Placeholder: "A,B", Values: orderNames(data.Orders),
		Help:    phrase.New("the order of samples in each lane"),
		Accepts: phrase.New("names from %s, with commas between", strings.Join(orderNames(data.Orders), ", ")),
		Get:     func(s *Settings) string { return strings.Join(orderNames(s.Orders), ",") },
		set:     setOrders,
	}, {
		Name: "eta", Placeholder: "X",
		Help: phrase.New("the learning rate η"), Accepts: etaRange,
		Get: func(s *Settings) string { return Number(s.Eta) },
		set: func(s *Settings, text string) bool { return parseEta(&s.Eta, text) },
	}, {
		Name: "eta-hidden", Placeholder: "X",
		Help: phrase.New("the hidden layer's own rate; without it, that follows η"), Accepts: etaRange,
		Get: func(s *Settings) string {
			if s.EtaHidden == 0 {
				return ""
			}
			return Number(s.EtaHidden)
		},
		set: func(s *Settings, text string) bool {
			s.EtaHidden = 0
			return text == "" || parseEta(&s.EtaHidden, text)
		},
	}, {
		Name: "eta-at", Placeholder: "N:X",
		Help:    phrase.New("η is X after N epochs; may be repeated"),
		Accepts: phrase.New("N:X such as 50:0.1, with each epoch N from 0 to %d given once and X %s", MaxEpochs, etaRange),
		Get:     getEtaChanges,
		set:     setEtaChanges,
	}, {
		Name: "hidden", Placeholder: "N",
		Help: phrase.New("hidden units; 0 for no hidden layer"), Accepts: WholeNumbers(0, MaxHidden),
		Get: func(s *Settings) string { return strconv.Itoa(s.Hidden) },
		set: func(s *Settings, text string) bool { return ParseWhole(&s.Hidden, text, 0, MaxHidden) },
	}, {
		Name: "activation", Placeholder: "NAME", Values: Activations,
		Help: phrase.New("the hidden layer's function: sigmoid, tanh or relu"), Accepts: phrase.New("sigmoid, tanh or relu"),
		Get: func(s *Settings) string { return Activations[s.Activation] },
		set: func(s *Settings, text string) bool {
			s.Activation = nn.Activation(slices.Index(Activations, Word(text)))
			return s.Activation >= 0
		},
	}, {
		Name: "outputs", Placeholder: "one-hot|single", Values: []string{"one-hot", "single"},
		Help: phrase.New("one output for each class, or a single one for all"), Accepts: phrase.New("one-hot or single"),
		Get: func(s *Settings) string { return map[bool]string{false: "one-hot", true: "single"}[s.Single] },
		set: func(s *Settings, text string) bool {
			*s = s.WithSingle(Word(text) == "single")
			return s.Single || Word(text) == "one-hot"
		},
	}, {
		Name: "epochs", Placeholder: "N",
		Help: phrase.New("passes through the training rows"), Accepts: WholeNumbers(1, MaxEpochs),
		Get: func(s *Settings) string { return strconv.Itoa(s.Epochs) },
		set: func(s *Settings, text string) bool { return ParseWhole(&s.Epochs, text, 1, MaxEpochs) },
	}, {
		Name: "goal", Placeholder: "X",
		Help: phrase.New("the training error that wins the race"), Accepts: phrase.New("a number above 0, such as 0.05"),
		Get: func(s *Settings) string { return Number(s.Goal) },
		set: func(s *Settings, text string) bool { return ParseNumber(&s.Goal, text) && s.Goal > 0 },
	}, {
		Name: "seed", Placeholder: "N",
		Help: phrase.New("decides the split, the start weights and every shuffle"), Accepts: phrase.New("a whole number from 0 up"),
		Get: func(s *Settings) string { return strconv.FormatUint(s.Seed, 10) },
		set: func(s *Settings, text string) bool {
			seed, err := strconv.ParseUint(Word(text), 10, 64)
			s.Seed = seed
			return err == nil
		},
	}, {
		Name: "test", Placeholder: "FRACTION",
		Help: phrase.New("the share of each class held out for testing"), Accepts: phrase.New("a fraction from 0 to below 1, such as 0.3"),
		Get: func(s *Settings) string { return Number(s.HoldOut) },
		set: func(s *Settings, text string) bool {
			return ParseNumber(&s.HoldOut, text) && s.HoldOut >= 0 && s.HoldOut < 1
		},
	}, {
		Name: "init", Placeholder: "LOW,HIGH",
		Help:    phrase.New("the range of the random start weights"),
		Accepts: phrase.New("LOW,HIGH between -1000 and 1000, the lower first, such as -0.5,0.5"),
		Get:     func(s *Settings) string { return Number(s.Init[0]) + "," + Number(s.Init[1]) },
		set: func(s *Settings, text string) bool {
			ends := List(text)
			return len(ends) == 2 && ParseNumber(&s.Init[0], ends[0]) && ParseNumber(&s.Init[1], ends[1]) &&
				slices.IsSorted([]float64{-1000, s.Init[0], s.Init[1], 1000})
		},
	}, {
		Name: "weights", Placeholder: "FILE",
		Help: phrase.New("a network file; in a race it sets the shape and the start weights"),
		Get:  func(s *Settings) string { return s.Weights },
		set:  func(s *Settings, text string) bool { s.Weights = text; return true },
	}, {
		Name: "pace", Placeholder: "N",
		Help:    phrase.New("epochs a second on screen, 0 for flat out; without it, a run takes 20 seconds"),
		Accepts: phrase.New("epochs a second from 0.01 up, or 0 for flat out"),
		Get: func(s *Settings) string {
			if s.Pace == AutoPace {
				return ""
			}
			return Number(s.Pace)
		},
		set: func(s *Settings, text string) bool {
			s.Pace = AutoPace
			return text == "" || ParseNumber(&s.Pace, text) && (s.Pace == FlatOut || s.Pace >= 0.01)
		},
	},
}

var etaRange = phrase.New("a number above 0 and up to %d", MaxEta)

// FindOption returns the option with this name, or nil.
func FindOption(name string) *Option {
	if i := slices.IndexFunc(Options, func(o Option) bool { return o.Name == name }); i >= 0 {
		return &Options[i]
	}
	return nil
}

// Set parses text into the setting. On an error the settings stay as they were.
func (o *Option) Set(s *Settings, text string) error {
	changed := *s
	if !o.set(&changed, text) {
		return BadValue(o.Name, text, o.Accepts)
	}
	*s = changed
	return nil
}

// Only returns some of the settings as choices.
func (s *Settings) Only(names ...string) Choices {
	choices := Choices{}
	for _, name := range names {
		choices[name] = FindOption(name).Get(s)
	}
	return choices
}

// Differences lists the options in which two settings differ.
func Differences(a, b *Settings) (options []*Option) {
	for i := range Options {
		if o := &Options[i]; o.Get(a) != o.Get(b) {
			options = append(options, o)
		}
	}
	return options
}

func orderNames(orders []data.Order) (names []string) {
	for _, order := range orders {
		names = append(names, string(order))
	}
	return names
}

func setOrders(s *Settings, text string) bool {
	s.Orders = nil
	for _, name := range List(text) {
		if !slices.Contains(data.Orders, data.Order(name)) {
			return false
		}
		s.Orders = append(s.Orders, data.Order(name))
	}
	return len(s.Orders) > 0
}

func getEtaChanges(s *Settings) string {
	var changes []string
	for _, change := range s.EtaAt {
		changes = append(changes, strconv.Itoa(change.After)+":"+Number(change.Eta))
	}
	return strings.Join(changes, ",")
}

func setEtaChanges(s *Settings, text string) bool {
	s.EtaAt = nil
	for _, item := range List(text) {
		var change EtaChange
		after, eta, _ := strings.Cut(item, ":")
		if !ParseWhole(&change.After, after, 0, MaxEpochs) || !parseEta(&change.Eta, eta) {
			return false
		}
		at, twice := slices.BinarySearchFunc(s.EtaAt, change, func(a, b EtaChange) int { return a.After - b.After })
		if twice {
			return false
		}
		s.EtaAt = slices.Insert(s.EtaAt, at, change)
	}
	return true
}

func parseEta(eta *float64, text string) bool {
	return ParseNumber(eta, text) && *eta > 0 && *eta <= MaxEta
}
