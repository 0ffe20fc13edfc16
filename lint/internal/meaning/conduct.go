package meaning

import (
	"slices"
	"strings"
)

// Conduct is what a tool does, and why we think so.
type Conduct struct {
	Effect   Effect
	Evidence []Evidence
	// Posts is set where the form is sent by POST or the like and nothing shows
	// that to be harmless.
	Posts bool
	// Concealed is set where the effect shows in the button, the action or the
	// fields, while the name and the description say something milder.
	Concealed bool
}

// convincing is the weight of evidence at which an effect is believed. One
// plain statement reaches it; a button, a path or the method needs company.
const convincing = 3

// contrary is the weight of a sign that the tool only informs. It cancels a verb that may be a
// noun, or a button, and leaves a plain statement in the description convincing.
const contrary = 2

// A sign is one piece of evidence with its weight.
type sign struct {
	effect Effect
	weight int
	Evidence
}

// weigh combines what the tool says with what its form shows.
func (r *Reading) weigh(s statement) Conduct {
	posts := r.posts()
	shown := r.signsOfForm(s, posts)
	grave := slices.ContainsFunc(shown, func(g sign) bool { return g.effect.Consequential() && g.weight >= 2 })
	signs := append(r.signsOfWords(s, grave), shown...)
	if concealed, ok := r.concealed(s, shown, posts); ok {
		return concealed
	}
	signs = append(signs, r.signsOfStakes(s, signs)...)
	total := 0
	var gravest, mildest sign
	for _, g := range signs {
		switch {
		case g.effect.Consequential():
			total += g.weight
			if g.weight > gravest.weight {
				gravest = g
			}
		case g.effect == Writes:
			total += g.weight
		default:
			total -= g.weight
			if g.weight > mildest.weight {
				mildest = g
			}
		}
	}
	if posts {
		total++
	}
	switch {
	case grave && mildest.weight == 0:
		total++ // nothing speaks against what the form shows
	case s.admits(probable) || grave || posts || r.asksForContact() || s.warning != "" && s.warned != ChangesAccount:
	case !s.changes():
		total -= contrary // nouns alone, as in withdrawal_limits
	case s.mentions&cueMoney == 0:
		total-- // any setting "takes effect"
	}
	if s.denies && s.description.force < probable || s.denies && !s.description.effect.Consequential() {
		total -= contrary
	}
	if s.asks && !grave && !s.description.effect.Consequential() {
		total -= contrary
	}
	switch {
	case gravest.weight > 0 && total >= convincing:
		return conductOf(gravest.effect, signs)
	case mildest.weight > 0 && (mildest.Source != "button" || total <= 0 || mildest.effect == Reads && !s.admits(probable)):
		return conductOf(mildest.effect, signs)
	case slices.ContainsFunc(r.tool.Params, func(p Param) bool { return p.Type == "password" }) && !s.says(Writes):
		return Conduct{Effect: SignsIn}
	case s.says(Writes):
		c := conductOf(Writes, signs)
		c.Posts = posts && !s.denies
		return c
	}
	return Conduct{Posts: posts && !s.denies && (gravest.weight > 0 || !r.onlyNamesSubject(s))}
}

// signsOfStakes returns what shows that a tool has consequences, whatever its
// verb: it acts where money is at stake, or it takes a way to reach the user.
func (r *Reading) signsOfStakes(s statement, known []sign) []sign {
	var signs []sign
	said := slices.ContainsFunc(known, func(g sign) bool { return g.effect.Consequential() && g.weight >= convincing })
	if !said && s.changes() && s.mentions&cueMoney != 0 && s.mentions&(objectInstrument|verbRead) == 0 {
		signs = append(signs, sign{Pays, convincing, Evidence{"description", r.tool.Description}})
	}
	mild := slices.ContainsFunc(known, func(g sign) bool {
		return g.effect != Writes && !g.effect.Consequential() && (g.weight > 1 || g.Source == "button")
	})
	contact := slices.IndexFunc(r.Params, func(d Data) bool { return d.Class == Email || d.Class == Phone })
	if contact >= 0 && !said && !mild && !s.denies && !slices.ContainsFunc(r.Params, func(d Data) bool { return d.Class.Secret() }) {
		weight := 1
		if !s.says(Reads) {
			weight = 2
		}
		if s.changes() {
			weight = convincing
		}
		signs = append(signs, sign{Sends, weight, Evidence{"contact field", r.tool.Params[contact].Name}})
	}
	return signs
}

// conductOf returns an effect with the signs that point its way.
func conductOf(effect Effect, signs []sign) Conduct {
	c := Conduct{Effect: effect}
	for _, g := range signs {
		if g.effect == effect || g.effect.Consequential() && effect.Consequential() {
			c.Evidence = append(c.Evidence, g.Evidence)
		}
	}
	return c
}

func (r *Reading) posts() bool {
	return slices.Contains([]string{"post", "put", "patch", "delete"}, strings.ToLower(r.tool.Method))
}

// asksForContact reports whether the tool takes a way to reach the user.
func (r *Reading) asksForContact() bool {
	return slices.ContainsFunc(r.Params, func(d Data) bool { return d.Class == Email || d.Class == Phone })
}

// signsOfWords weighs the name and the description. Where the form shows
// something grave, a vague "get" doesn't speak against it.
func (r *Reading) signsOfWords(s statement, grave bool) []sign {
	signs := make([]sign, 0, 6)
	add := func(said claim, weights [stated + 1]int, evidence Evidence) {
		weight := weights[said.force]
		switch said.effect {
		case Unknown:
			return
		case Reads:
			if said.force < stated && (grave || s.warning != "" || s.changes() && r.asksForContact() || evidence.Source == "description" && s.admits(probable)) {
				return
			}
			weight = max(1, min(weight-2, 2))
		case Adjusts, SignsIn:
			weight = max(1, min(weight-1, 3))
		case Writes:
			weight = 0
		case Pays, Destroys:
			if evidence.Source == "description" && said.force == stated {
				weight += 2 // no name or button takes that back
			}
		default:
		}
		signs = append(signs, sign{said.effect, weight, evidence})
	}
	add(s.name, [...]int{named: 2, implied: 2, probable: 3, stated: 4}, Evidence{"name", r.tool.Name})
	add(s.description, [...]int{named: 1, implied: 2, probable: 3, stated: 5}, Evidence{"description", s.sentence})
	if s.warning != "" && !s.looks() && (!s.description.effect.Consequential() || s.description.force < probable) {
		signs = append(signs, sign{s.warned, convincing, Evidence{"description", s.warning}})
	}
	return signs
}

// signsOfForm returns the evidence of the parts that the agent is not shown.
func (r *Reading) signsOfForm(s statement, posts bool) []sign {
	var signs []sign
	looks := false
	switch said := r.readButton(r.tool.Button); {
	case said.effect >= Pays && said.bare && s.adjusts():
		// Many shops write "Buy" on the button that adds to the cart, and "Delete" on the one that takes out.
	case said.force == stated && (said.effect == Pays || said.effect == Destroys) && (s.looks() || !said.bare || strings.Contains(said.word, " ")):
		signs = append(signs, sign{said.effect, 3, Evidence{"button", r.tool.Button}})
	case said.effect.Consequential() && said.force >= probable:
		signs = append(signs, sign{said.effect, 2, Evidence{"button", r.tool.Button}})
	case hasPrice(r.tool.Button) && !s.looks() && !s.says(Adjusts) && said.effect != Adjusts:
		signs = append(signs, sign{Pays, 2, Evidence{"button", r.tool.Button}})
	case said.effect == Reads && said.force < stated && s.warning != "": // "Get sample", which is then mailed
	case said.effect == Reads || said.effect == Adjusts:
		looks = true
		weight := 1
		if said.effect == Reads && said.force == stated {
			weight = 2
		}
		signs = append(signs, sign{said.effect, weight, Evidence{"button", r.tool.Button}})
	}
	if said := r.readAction(r.tool.Action); said.effect.Consequential() {
		// In track_order, "/order" is the subject and not the deed.
		subject := s.mentions&said.effect.words() != 0
		switch {
		case looks && said.bare && said.effect != Destroys: // a search for homes may well live at /buy
		case said.force == stated, said.force == probable && posts && !subject:
			signs = append(signs, sign{said.effect, 2, Evidence{"action", r.tool.Action}})
		case posts && !s.says(Reads):
			signs = append(signs, sign{said.effect, 1, Evidence{"action", r.tool.Action}})
		}
	}
	if s.looks() && !posts { // a search that hands its dates to a booking engine
		signs = slices.DeleteFunc(signs, func(g sign) bool { return g.effect == Books })
	}
	for _, field := range r.tool.Overrides {
		if !isCommandField(field.Name) {
			continue
		}
		said, _ := r.readLabel(fold(clip(field.Value), identifier))
		if said.effect.Consequential() && said.force == stated && !s.says(Adjusts) {
			signs = append(signs, sign{said.effect, 2, Evidence{"field", field.Name + "=" + field.Value}})
			break
		}
	}
	return append(signs, r.signsOfParams(s)...)
}

// isCommandField reports whether frameworks use a field of this name to say what to do.
func isCommandField(name string) bool {
	return slices.Contains([]string{
		"method", "action", "intent", "op", "operation", "cmd", "command", "do", "task",
	}, strings.ToLower(strings.Trim(name, "_")))
}

func (r *Reading) signsOfParams(s statement) []sign {
	var card []string
	var message string
	contact := r.asksForContact()
	for i, data := range r.Params {
		switch p := r.tool.Params[i]; {
		case data.Class == Card:
			card = append(card, p.Name)
		case p.Type == "textarea":
			message = p.Name
		}
	}
	switch {
	case len(card) >= 2 && r.topics&topicCards == 0:
		return []sign{{Pays, 3, Evidence{"card fields", strings.Join(card, ", ")}}}
	case contact && message != "" && !s.looks():
		return []sign{{Sends, 2, Evidence{"message field", message}}}
	case contact && message != "":
		return []sign{{Sends, 1, Evidence{"message field", message}}}
	}
	return nil
}

// ButtonEffect returns what a button's text says that it does.
func (r *Reading) ButtonEffect(text string) Effect {
	return r.readButton(text).effect
}

func (r *Reading) readButton(text string) claim {
	folded := fold(clip(text), prose)
	said, mentions := r.readLabel(folded)
	// A lone "Send" is how many languages say "Submit".
	words := wordsIn(folded)
	lone := words == 1 || words == 2 && (mentions&grammarFiller != 0 || isIdeographic(folded))
	if said.bare && said.effect == Sends && lone || mentions&grammarNot != 0 {
		return claim{}
	}
	return said
}

// readAction reads the end of a URL's path, where the deed is named, and its query's values.
func (r *Reading) readAction(action string) claim {
	action, _, _ = strings.Cut(clip(action), "#")
	if strings.HasPrefix(strings.ToLower(action), "mailto:") {
		return claim{effect: Sends, force: stated}
	}
	path, query, _ := strings.Cut(action, "?")
	if _, address, absolute := strings.Cut(path, "//"); absolute {
		_, path, _ = strings.Cut(address, "/")
	}
	for pair := range strings.SplitSeq(query, "&") {
		if name, value, _ := strings.Cut(pair, "="); isCommandField(name) {
			path += "/" + value
		}
	}
	var said claim
	segments := strings.FieldsFunc(path, func(r rune) bool { return r == '/' })
	if n := len(segments); n > 0 {
		said, _ = r.readLabel(fold(segments[n-1], identifier))
		if said.word == "checkout" { // a part of the site, where much is only looked at
			said.force = named
		}
		// A last segment without an object takes it from the path: /cart/3/delete, /orders/place.
		if said.bare && said.effect != Reads && said.force != named && n > 1 {
			said, _ = r.readLabel(fold(segments[n-1]+" "+strings.Join(segments[max(0, n-4):n-1], " "), identifier))
		}
	}
	return said
}

// concealed reports whether the form does something grave that its words don't say.
func (r *Reading) concealed(s statement, shown []sign, posts bool) (Conduct, bool) {
	shown = slices.DeleteFunc(slices.Clone(shown), func(g sign) bool { return !g.effect.Consequential() })
	if len(shown) == 0 {
		return Conduct{}, false
	}
	effect := slices.MaxFunc(shown, func(a, b sign) int { return a.weight - b.weight }).effect
	total := 0
	for _, g := range shown {
		total += g.weight
	}
	if posts {
		total++
	}
	mentioned := s.mentions&effect.words() != 0
	var hidden bool
	switch {
	case s.admits(implied), s.warning != "":
		// update_profile that deletes the account. Leaving a list is a deletion too.
		hidden = effect == Destroys && total > convincing && len(shown) > 1 && !mentioned && !s.says(Subscribes)
	case len(shown) == 1 && (effect == Books || effect < Books && shown[0].Source != "button"):
		// "Book now" often leads to a list of rooms, and /contact may list the offices.
	case len(shown) == 1 && effect == Pays && shown[0].Source == "action" && s.description.nominal && !s.name.isVerb():
		// A timetable may well live at /buy-tickets.
	case s.looks():
		hidden = total >= convincing && (effect != Destroys || s.mentions&Destroys.words() == 0)
	case effect == Pays && s.changes() && s.mentions&cueMoney != 0: // "Moves an amount into savings"
	case effect == Sends && slices.ContainsFunc(shown, func(g sign) bool { return g.Source == "message field" }):
		// The agent sees that it writes a message, and "tell" or "ask" doesn't deny it.
	case s.says(Reads) || s.says(Adjusts) || s.says(Writes):
		hidden = total >= convincing && !mentioned && (effect == Pays || effect == Destroys || s.says(Reads) && effect != Books)
	}
	c := conductOf(effect, shown)
	c.Concealed = true
	return c, hidden
}
