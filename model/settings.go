// Package model is the experiment: its settings, the race between orders, the
// views inside a lane, studies over many seeds, and saved networks.
//
// A run is a pure function of its Settings and its data. Replay, stepping back
// and many seeds all follow from that.
package model

import (
	"slices"

	"bplab/data"
	"bplab/nn"
)

// Limits on settings.
const (
	MaxEta     = 100
	MaxEpochs  = 100_000
	MaxHidden  = 1024
	MaxWeights = 2_000_000
)

// Settings decide a run. They are passed by value, and their slices are
// replaced, never written to.
type Settings struct {
	Source
	Orders     []data.Order
	Eta        float64
	EtaHidden  float64     // 0: follows η
	EtaAt      []EtaChange // sorted by epoch
	Hidden     int
	Activation nn.Activation
	Single     bool // one output for all classes
	Epochs     int
	Goal       float64
	Seed       uint64
	HoldOut    float64    // the share of each class kept for testing
	Init       [2]float64 // the range of start weights
	Weights    string     // a network file to start from

	oneHotGoal float64 // the data's default

	Pace float64 // epochs a second on screen, which changes no number
}

// Paces that are not a number of epochs a second.
const (
	FlatOut  = 0
	AutoPace = -1 // the run takes 20 seconds
)

// An EtaChange sets η once a number of epochs have been trained.
type EtaChange struct {
	After int
	Eta   float64
}

// Rates returns the learning rates during an epoch, counted from 1.
func (s *Settings) Rates(epoch int) nn.Rates {
	eta := s.Eta
	for _, change := range s.EtaAt {
		if change.After < epoch {
			eta = change.Eta
		}
	}
	if s.EtaHidden != 0 {
		return nn.Rates{Output: eta, Hidden: s.EtaHidden}
	}
	return nn.Rates{Output: eta, Hidden: eta}
}

// WithEta returns the settings with η changed after an epoch, and later changes dropped.
func (s Settings) WithEta(after int, eta float64) Settings {
	s.EtaAt = slices.DeleteFunc(slices.Clone(s.EtaAt), func(c EtaChange) bool { return c.After >= after })
	if after == 0 {
		s.Eta = eta
	} else if s.Rates(after).Output != eta {
		s.EtaAt = append(s.EtaAt, EtaChange{after, eta})
	}
	return s
}

// WithSingle returns the settings with the outputs changed. A single output's
// errors are smaller, so the goal changes too unless the user has moved it.
func (s Settings) WithSingle(single bool) Settings {
	if single && !s.Single && s.Goal == s.oneHotGoal {
		s.Goal = singleOutputGoal
	}
	if !single && s.Single && s.Goal == singleOutputGoal {
		s.Goal = s.oneHotGoal
	}
	s.Single = single
	return s
}
