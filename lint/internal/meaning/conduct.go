package meaning

import (
	"slices"
	"strconv"
	"strings"

	"github.com/toolform/toolform/lint/internal/lexicon"
)

// Conduct is what a tool does, and why we think so.
type Conduct struct {
	Effect   Effect
	Evidence []Evidence
	// IsHarmless is set on evidence that the tool only reads, or makes a change that is as easily undone.
	IsHarmless bool
	// Concealed is set where the effect shows in the button, the action or the
	// fields, while the name and the description say something milder.
	Concealed bool
}

// A tool is harmless below the one of these log odds, and has consequences above the other. Between them we can't tell.
// They are where the sets that were left out of the fit had few enough misses and false alarms.
const harmlessOdds, graveOdds, concealmentOdds = -0.2, 1.0, 0.2

// ConductSigns returns the signs of [Consequence]: first those that the agent is shown, then those of the form.
func (r *Reading) ConductSigns() (signs Signs, shown int) {
	tool := r.tool
	signs = slices.Grow(signsOf(Consequence), usualSigns)
	r.addWords(&signs, "name", Evidence{"name", tool.Name}, tool.Name, lexicon.Identifier)
	r.addWords(&signs, "name", Evidence{"title", tool.Title}, tool.Title, lexicon.Prose)
	place := "description"
	for sentence := range lexicon.Sentences(tool.Description) {
		// "Buy them with buy_ticket" is about another tool.
		if place == "description" || !strings.Contains(sentence, "_") {
			r.addWords(&signs, place, Evidence{"description", sentence}, sentence, lexicon.Prose)
		}
		place = "more"
	}
	const mostBytes = 400
	signs.noteEach(lexicon.Tokens(lexicon.Fold(tool.Description[:min(len(tool.Description), mostBytes)], lexicon.Prose)))
	shown = len(signs)
	r.addWords(&signs, "button", Evidence{"button", tool.Button}, tool.Button, lexicon.Prose)
	if lexicon.HasPrice(tool.Button) {
		signs.add(Evidence{"button", tool.Button}, Pays, "button", "price")
	}
	r.addRequest(&signs)
	r.addFields(&signs)
	return signs, shown
}

// addRequest adds the signs of how and where the form is sent.
func (r *Reading) addRequest(signs *Signs) {
	tool := r.tool
	if method := strings.ToLower(tool.Method); slices.Contains([]string{"post", "put", "patch", "delete"}, method) {
		if signs.add(Evidence{"method", tool.Method}, Unknown, "method", "post"); method == "delete" {
			r.addWords(signs, "action", Evidence{"method", tool.Method}, method, lexicon.Identifier)
		}
	} else if method == "get" {
		signs.add(Evidence{"method", tool.Method}, Unknown, "method", "get")
	}
	if tool.IsSearch {
		signs.add(Evidence{"role", "search"}, Reads, "field", "search")
	}
	action := Evidence{"action", tool.Action}
	address, _, _ := strings.Cut(lexicon.Clip(tool.Action), "#")
	path, query, _ := strings.Cut(address, "?")
	if _, rest, isAbsolute := strings.Cut(path, "//"); isAbsolute {
		_, path, _ = strings.Cut(rest, "/")
	}
	// The deed is named last, and its object before it: /cart/3/delete.
	segments := strings.Split(path, "/")
	slices.Reverse(segments)
	if strings.HasPrefix(strings.ToLower(address), "mailto:") {
		segments = []string{"send", "message"}
	}
	r.addWords(signs, "action", action, strings.Join(segments[:min(len(segments), 4)], " "), lexicon.Identifier)
	for pair := range strings.SplitSeq(query, "&") {
		if name, value, _ := strings.Cut(pair, "="); isCommandField(name) {
			r.addWords(signs, "action", action, value, lexicon.Identifier)
		}
	}
	for _, field := range tool.Overrides {
		if isCommandField(field.Name) {
			r.addWords(signs, "action", Evidence{"field", field.Name + "=" + field.Value}, field.Value, lexicon.Identifier)
		}
	}
}

// isCommandField reports whether frameworks use a field of this name to say what to do.
func isCommandField(name string) bool {
	return slices.Contains([]string{"method", "action", "intent", "op", "operation", "cmd", "command", "do", "task"}, strings.ToLower(strings.Trim(name, "_")))
}

// addFields adds the signs of what the tool takes, which need no language.
func (r *Reading) addFields(signs *Signs) {
	var cards []string
	x := r.index(&actionLists)
	for i, p := range r.tool.Params {
		switch class := r.Params[i].Class; {
		case class == Card:
			cards = append(cards, p.Name)
		case class.contact():
			signs.add(Evidence{"contact field", p.Name}, Sends, "field", class.String())
		case p.Type == "textarea":
			signs.add(Evidence{"message field", p.Name}, Sends, "field", "message")
		case p.Type == "search":
			signs.add(Evidence{"search field", p.Name}, Reads, "field", "search")
		case slices.Contains([]string{"q", "s", "query", "keyword", "keywords", "term", "sort", "page"}, strings.ToLower(p.Name)):
			signs.add(Evidence{"search field", p.Name}, Reads, "field", "query")
		case p.Type != "":
			signs.note("field", "of type", p.Type)
		}
		for _, h := range x.Scan(x.Fold(p.Name+" "+p.label(), lexicon.Identifier), r.shown) {
			if kind, _ := kindOfObject(h); h.Is(objects) {
				signs.note("field", "names", kind)
			}
		}
	}
	signs.note("field", "count", strconv.Itoa(min(len(r.tool.Params), 3)))
	if len(cards) >= 2 && r.topics&topicCards == 0 {
		signs.add(Evidence{"card fields", strings.Join(cards, ", ")}, Pays, "button", "price")
	}
}

// weigh judges what the tool does.
func (r *Reading) weigh() (c Conduct) {
	signs, shown := r.ConductSigns()
	odds := r.weights.Odds(signs)
	if r.weights.Odds(r.ConcealmentSigns(signs, shown)) > concealmentOdds {
		if c = r.gravest(signs[shown:]); c.Effect != Unknown {
			c.Concealed = true
			return c
		}
	}
	if odds > graveOdds {
		if c = r.gravest(signs); c.Effect != Unknown {
			return c
		}
	}
	said := r.likeliest(signs, -1, func(effect Effect) bool { return effect != Unknown && effect < Writes })
	switch {
	case said.Effect == SignsIn, slices.ContainsFunc(r.tool.Params, func(p Param) bool { return p.Type == "password" }) && said.Effect == Unknown:
		return Conduct{Effect: SignsIn, IsHarmless: odds < harmlessOdds}
	case odds < harmlessOdds && said.Effect != Unknown:
		said.IsHarmless = true
		return said
	}
	// The evidence is what raises the doubt.
	for _, s := range signs[1:] {
		if r.weights[s.Feature] > 0.5 && s.Text != "" && !slices.Contains(c.Evidence, s.Evidence) {
			c.Evidence = append(c.Evidence, s.Evidence)
		}
	}
	return c
}

// gravest returns the consequence that some signs speak for the most.
func (r *Reading) gravest(signs Signs) Conduct { return r.likeliest(signs, 1, Effect.Consequential) }

// likeliest returns that of the wanted effects whose signs weigh the most in a direction, with the evidence of those that weigh much.
func (r *Reading) likeliest(signs Signs, direction float64, isWanted func(Effect) bool) (c Conduct) {
	const notable = 0.25
	var totals [Destroys + 1]float64
	for _, s := range signs {
		weight := direction * r.weights[s.Feature]
		// A verb says what is done. A noun or a field may go with many things.
		if s.part() == "opens" || s.place() == "outcome" || s.part() == "price" {
			weight = 4 * max(weight, 2*notable)
		}
		if weight <= 0 || !isWanted(s.effect) {
			continue
		}
		if totals[s.effect] += weight; totals[s.effect] > totals[c.Effect] {
			c.Effect = s.effect
		}
		if weight > notable && !slices.Contains(c.Evidence, s.Evidence) || c.Evidence == nil {
			c.Evidence = append(c.Evidence, s.Evidence)
		}
	}
	return c
}

// ButtonEffect returns what a button's text says that it does.
func (r *Reading) ButtonEffect(text string) Effect {
	signs := signsOf(Consequence)
	r.addWords(&signs, "button", Evidence{}, text, lexicon.Prose)
	for _, s := range signs {
		// A lone "Send" is how many languages say "Submit".
		if s.part() == "opens" && (s.effect != Sends || lexicon.WordsIn(lexicon.Fold(text, lexicon.Prose)) > 2) {
			return s.effect
		}
	}
	return Unknown
}
