package canvas

import (
	"image/color"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/ansi"
)

// A Style says what a cell is for; the Theme decides its colours. It holds an
// ink for the text, an ink for the background, and attributes.
type Style uint32

// The inks.
const (
	Plain Style = iota
	Dim
	Faint // borders and what lies in the background
	Accent
	Good
	Bad
	Positive
	Negative
	laneInks
	classInks = laneInks + lanes
	paleInks  = classInks + classes // each ink above, faded towards the paper
	heatInks  = 2 * paleInks
)

// The attributes.
const (
	Bold Style = 1 << (16 + iota)
	Reverse
)

const (
	lanes   = 4
	classes = 10

	// HeatLevels is the number of steps from cold to hot.
	HeatLevels = 6
)

// Lane returns the ink of a lane.
func Lane(i int) Style { return laneInks + Style(i%lanes) }

// Class returns the ink of a class.
func Class(i int) Style { return classInks + Style(i%classes) }

// Heat returns a background ink on which plain text can be read.
func Heat(level int) Style { return heatInks + Style(level) }

// Pale returns an ink faded towards the paper.
func (s Style) Pale() Style { return s&0xff + paleInks }

// On returns the style on a background ink.
func (s Style) On(back Style) Style { return s | back&0xff<<8 }

// A Theme is what the terminal can show, and on what background.
type Theme struct {
	Light   bool
	Profile colorprofile.Profile
}

// Shades reports whether there are enough colours to tell areas apart by
// background alone. Otherwise they need patterns.
func (t Theme) Shades() bool { return t.Profile >= colorprofile.ANSI256 }

// A hue is an ink on one background: in full colour, in the basic 16, and faded
// within the 256, where rounding would turn most faded colours the same grey.
type hue struct {
	full  string
	basic ansi.BasicColor
	pale  ansi.IndexedColor
}

type hues struct{ dark, light hue }

// The hues follow Okabe and Ito's palette for colour-blind viewers, darkened for
// light backgrounds. Nothing is told by colour alone.
var palette = [paleInks]hues{
	Dim:           {hue{"#a8a8a8", ansi.White, 238}, hue{"#4e4e4e", ansi.Black, 252}},
	Faint:         {hue{"#626262", ansi.BrightBlack, 236}, hue{"#8a8a8a", ansi.BrightBlack, 254}},
	Accent:        {hue{"#87d7d7", ansi.BrightCyan, 23}, hue{"#005f87", ansi.Blue, 153}},
	Good:          {hue{"#00af87", ansi.BrightCyan, 23}, hue{"#00875f", ansi.Blue, 158}},
	Bad:           {hue{"#ff7b54", ansi.BrightRed, 52}, hue{"#bf3000", ansi.Red, 217}},
	Positive:      blue,
	Negative:      orange,
	laneInks:      orange,
	laneInks + 1:  blue,
	laneInks + 2:  {hue{"#e48fbf", ansi.BrightMagenta, 53}, hue{"#9c2a74", ansi.Magenta, 225}},
	laneInks + 3:  {hue{"#3fcfa5", ansi.BrightGreen, 23}, hue{"#00704f", ansi.Green, 158}},
	classInks:     {hue{"#2fd0b5", ansi.BrightCyan, 23}, hue{"#00705f", ansi.Blue, 158}},
	classInks + 1: {hue{"#f0d842", ansi.BrightYellow, 58}, hue{"#875f00", ansi.Red, 222}},
	classInks + 2: {hue{"#c8a0ff", ansi.BrightMagenta, 54}, hue{"#6f30c8", ansi.Magenta, 183}},
	classInks + 3: {hue{"#ff8a5c", ansi.BrightRed, 52}, hue{"#b83c00", ansi.Green, 217}},
	classInks + 4: {hue{"#62b0ff", ansi.BrightBlue, 24}, hue{"#0058b8", ansi.Cyan, 153}},
	classInks + 5: {hue{"#f590c8", ansi.BrightGreen, 89}, hue{"#a82070", ansi.Black, 225}},
	classInks + 6: {hue{"#a5dc60", ansi.Cyan, 22}, hue{"#447000", ansi.BrightBlue, 193}},
	classInks + 7: {hue{"#d0d0d0", ansi.White, 239}, hue{"#404040", ansi.BrightRed, 252}},
	classInks + 8: {hue{"#d0a070", ansi.Yellow, 94}, hue{"#7a4a20", ansi.BrightMagenta, 180}},
	classInks + 9: {hue{"#8890e8", ansi.Magenta, 18}, hue{"#303890", ansi.BrightBlack, 147}},
}

var (
	orange = hues{hue{"#f5a623", ansi.BrightYellow, 94}, hue{"#b34f00", ansi.Red, 223}}
	blue   = hues{hue{"#56b4e9", ansi.BrightCyan, 24}, hue{"#005bb0", ansi.Blue, 153}}

	darkHeat  = [HeatLevels]ansi.IndexedColor{235, 17, 18, 19, 26, 27}
	lightHeat = [HeatLevels]ansi.IndexedColor{255, 195, 153, 117, 75, 39}
)

// colour returns an ink's colour, or nil for the terminal's own.
func (t Theme) colour(ink Style) color.Color {
	if ink == Plain || t.Profile < colorprofile.ANSI || ink >= heatInks && !t.Shades() {
		return nil
	}
	pick := lipgloss.LightDark(!t.Light)
	if ink >= heatInks {
		return pick(lightHeat[ink-heatInks], darkHeat[ink-heatInks])
	}
	dark, light := palette[ink%paleInks].dark, palette[ink%paleInks].light
	full := pick(lipgloss.Color(light.full), lipgloss.Color(dark.full))
	switch {
	case !t.Shades():
		return pick(light.basic, dark.basic)
	case ink < paleInks:
		return t.Profile.Convert(full)
	case t.Profile < colorprofile.TrueColor:
		return pick(light.pale, dark.pale)
	}
	return lipgloss.Blend1D(4, pick(lipgloss.Color("#ffffff"), lipgloss.Color("#16161e")), full)[1]
}

// sequence returns the escape code that resets the terminal to a style.
func (t Theme) sequence(s Style) string {
	code := ansi.Style{}.Reset()
	if fore := t.colour(s & 0xff); fore != nil {
		code = code.ForegroundColor(fore)
	}
	if back := t.colour(s >> 8 & 0xff); back != nil {
		code = code.BackgroundColor(back)
	}
	if s&Bold != 0 {
		code = code.Bold()
	}
	if s&Reverse != 0 {
		code = code.Reverse(true)
	}
	return code.String()
}
