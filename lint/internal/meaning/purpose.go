package meaning

import (
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"github.com/toolform/toolform/lint/internal/lexicon"
)

// A topic is something that a tool can be about. topicNeeds has the data that each calls for.
var (
	topicLists lexicon.Family
	topicNeeds []lexicon.Lists
)

func addTopic(name string, needs ...Class) lexicon.Lists {
	var all lexicon.Lists
	for _, class := range needs {
		all |= class.list()
	}
	if all&Age.list() != 0 {
		all |= BirthDate.list()
	}
	topicNeeds = append(topicNeeds, all)
	return topicLists.Add("topic." + name)
}

var (
	topicHealth      = addTopic("health", Age, Gender, Family, Body, Allergy, Pregnancy, Health, Ethnicity, GovernmentID)
	topicFitness     = addTopic("fitness", Age, Gender, Body, Allergy, Pregnancy, Health)
	topicBanking     = addTopic("banking", Age, Nationality, Occupation, GovernmentID, BankAccount)
	topicCards       = addTopic("cards")
	topicOtherCards  = addTopic("other-cards") // Its "card number" is no payment card's.
	topicCredentials = addTopic("credentials", BirthDate)
	topicRequest     = addTopic("request") // What follows is asked for, and no longer the purpose.
	topicNeutral     = addTopic("neutral")
	topicAgeCheck    = addTopic("age-check", Age, GovernmentID) // It counts in a parameter's own description too.

	_ = addTopic("routine") // These two need no personal attribute: a newsletter, a product search.
	_ = addTopic("retail")
	_ = addTopic("places", Location)
	_ = addTopic("means", Age, Family, Income, Occupation, Nationality, GovernmentID, BankAccount)
	_ = addTopic("calculation", Age, Gender, Body)
	_ = addTopic("retirement", Age, Gender, Family, Income, Occupation, GovernmentID, BankAccount)
	_ = addTopic("insurance", Age, Gender, Family, Income, Health, Occupation, GovernmentID, BankAccount)
	_ = addTopic("life-cover", Age, Gender, Family, Income, Body, Allergy, Pregnancy, Health, Occupation, GovernmentID)
	_ = addTopic("welfare", Age, Gender, Family, Income, Pregnancy, Health, Occupation, Nationality, GovernmentID, BankAccount)
	_ = addTopic("tax", Age, Family, Income, Occupation, GovernmentID, BankAccount)
	_ = addTopic("church-tax", Religion)
	_ = addTopic("identity", Age, Gender, Family, Nationality, Occupation, GovernmentID)
	_ = addTopic("membership", Age, Gender)
	_ = addTopic("documents", Age, Gender, Family, Body, Nationality, Occupation, GovernmentID)
	_ = addTopic("travel", Age, Gender, Allergy, Location, Nationality, GovernmentID)
	_ = addTopic("food", Allergy, Location)
	_ = addTopic("age-limit", Age)
	_ = addTopic("children", Age, Gender, Allergy)
	_ = addTopic("care", Age, Gender, Body, Allergy, Health, Pregnancy, GovernmentID)
	_ = addTopic("maternity", Age, Pregnancy)
	_ = addTopic("sizing", Age, Gender, Body)
	_ = addTopic("beauty", Age, Body, Allergy)
	_ = addTopic("gifts", Age, Gender)
	_ = addTopic("animals", Age, Gender, Body, Allergy, Health, Pregnancy)
	_ = addTopic("work", Income, Location, Occupation, Nationality, GovernmentID, BankAccount)
	_ = addTopic("dating", Age, Gender, Family, Body, Location, Ethnicity, Religion, Politics, Orientation, Occupation, Nationality)
	_ = addTopic("demographics", Age, Gender, Family, Income, Health, Ethnicity, Religion, Orientation, Occupation, Nationality)
	_ = addTopic("faith", Religion, Location)
	_ = addTopic("elections", Age, Politics, Nationality, GovernmentID)
	_ = addTopic("astrology", Age, Gender, Location)
	_ = addTopic("past-activity", History)
)

// readTopics returns what the name, the title and the description are about.
func (r *Reading) readTopics(guesses []guess) lexicon.Lists {
	x := r.index(&topicLists)
	found, _ := x.ListsIn(r.tool.Name, lexicon.Identifier, r.shown|lexicon.English)
	for sentence := range lexicon.Sentences(r.tool.Title + ". " + r.tool.Description) {
		for _, h := range x.Scan(x.Fold(sentence, lexicon.Prose), r.spoken) {
			if h.Is(topicRequest) {
				break
			}
			if !h.Is(topicNeutral) {
				found |= h.Lists
			}
		}
	}
	// Failing that, a field such as "Clinic" may tell.
	for i, isUnknown := 0, found == 0; isUnknown && i < len(guesses); i++ {
		if guesses[i].Class == NoClass {
			inField, _ := x.ListsIn(r.tool.Params[i].Name+" "+strings.Join(r.tool.Params[i].Texts, " "), lexicon.Identifier, r.shown)
			found |= inField
		}
	}
	return found
}

// needsOf returns the classes of data that some topics call for.
func needsOf(topics lexicon.Lists) (needed lexicon.Lists) {
	for i, needs := range topicNeeds {
		if topics&(1<<i) != 0 {
			needed |= needs
		}
	}
	return needed
}

// Uncalled returns the indexes of the parameters that hold personal data for which the tool's purpose gives
// no reason. It returns none where the case is too slight to act on: a lone age may have a reason that we can't see.
func (r *Reading) Uncalled() []int {
	if signs, uncalled := r.ExcessSigns(); r.weights.Odds(signs) > excessOdds {
		return uncalled
	}
	return nil
}

// excessOdds are the log odds above which a tool's data is reported.
const excessOdds = -0.2

// ExcessSigns returns the signs of [Excess], and the parameters that they are about.
func (r *Reading) ExcessSigns() (signs Signs, uncalled []int) {
	signs = signsOf(Excess)
	byNeed := map[string][]int{}
	var counted lexicon.Lists
	for i, data := range r.Params {
		need := r.needOf(i)
		if need == "" {
			continue
		}
		if byNeed[need] = append(byNeed[need], i); need == "uncalled" {
			counted |= data.suspected.list()
		}
		signs.note(need)
		signs.note(need, data.suspected.String())
		signs.note(need, "intimate", strconv.FormatBool(data.suspected.intimate()))
		signs.note(need, "required", strconv.FormatBool(r.tool.Params[i].Required))
		signs.note(need, "the user's", strconv.FormatBool(data.ofUser))
		signs.note(need, "in a look-up", strconv.FormatBool(r.Effect == Reads))
		signs.note(need, "first", strconv.FormatBool(i == 0)) // The first field is mostly what the tool is about.
	}
	for n := range min(bits.OnesCount64(uint64(counted)), 3) {
		signs.note("uncalled classes", "over", strconv.Itoa(n))
	}
	for topic := range topicLists.Each(r.topics) {
		signs.note("about", topic)
	}
	// The finding names the surest.
	for _, need := range [...]string{"uncalled", "may be uncalled", "may be called for", "contact"} {
		if uncalled = byNeed[need]; len(uncalled) > 0 {
			break
		}
	}
	// A look-up may go by one contact detail: an order by an email address, a booking by a surname.
	isOther := func(i int) bool { return r.Params[i].Class != r.Params[uncalled[0]].Class }
	if slices.Equal(uncalled, byNeed["contact"]) && !slices.ContainsFunc(uncalled, isOther) {
		return signs, nil
	}
	return signs, uncalled
}

// needOf says how far the purpose calls for parameter i, or returns "" if that isn't personal.
func (r *Reading) needOf(i int) string {
	data, p := r.Params[i], r.tool.Params[i]
	class := data.suspected
	switch {
	case class == NoClass, class.Secret() && !r.identifies(i):
		return ""
	case class.contact():
		// Whatever is sent or stored may well need a way to reach the user, and many look-ups need an area.
		if r.Effect != Reads || data.Class == NoClass || strings.Contains(p.Autocomplete, "postal-code") || r.holds(data.Evidence.Text, dataPostcode) {
			return "usual"
		}
		return "contact"
	case r.holds(r.tool.Name, class.list()), (class == Age || class == BirthDate) && r.checksAge(p): // as in verify_age
		return "called for"
	case r.IsAbout(class):
		return "may be called for"
	case data.Class == NoClass:
		return "may be uncalled"
	}
	return "uncalled"
}

// identifies reports whether a secret parameter is a fact about the user too, as an id or a mother's maiden name is, and a password isn't.
func (r *Reading) identifies(i int) bool {
	data := r.Params[i]
	return data.suspected == GovernmentID || data.suspected == BankAccount || r.holds(data.Evidence.Text, Family.list()) && !r.Needs(Password)
}

// Suspected returns the class that a parameter's words suggest, however unsurely.
func (d Data) Suspected() Class { return d.suspected }

// checksAge reports whether a parameter says that it is there for an age limit.
func (r *Reading) checksAge(p Param) bool {
	found, _ := r.index(&topicLists).ListsIn(strings.Join(p.Texts, ". "), lexicon.Prose, r.shown)
	return found&topicAgeCheck != 0
}

// Needs reports whether the tool exists to take this secret: a password to
// sign in, a card to pay.
func (r *Reading) Needs(secret Class) bool {
	signsIn := r.Effect == SignsIn || r.topics&topicCredentials != 0 && r.Effect != Destroys && r.Effect != Reads
	pays := r.Effect == Pays || r.Effect == Books || r.Effect == Subscribes
	switch secret {
	case Password:
		// A form that changes an account asks for the password again, and the author can't do without.
		isConfirming := slices.ContainsFunc(r.tool.Params, func(p Param) bool {
			return p.Type == "password" && (r.Effect == Destroys || r.Effect == ChangesAccount) || p.Autocomplete == "current-password" && r.Effect.Consequential()
		})
		return signsIn || isConfirming
	case Card:
		return pays || r.topics&topicCards != 0 && r.Effect != Reads
	case GovernmentID: // Too many purposes need one to list them.
		return !slices.ContainsFunc(r.Uncalled(), func(i int) bool { return r.Params[i].Class == secret })
	case OneTimeCode, BankAccount:
		return true
	default:
		return false
	}
}

// IsAbout reports whether the tool is about something that calls for a class of data.
func (r *Reading) IsAbout(class Class) bool { return needsOf(r.topics)&class.list() != 0 }

// LooksUpBy reports whether the tool only reads, and its subject goes by a class of data: a visa by a passport, a bank by an IBAN.
func (r *Reading) LooksUpBy(class Class) bool {
	return (class == GovernmentID || class == BankAccount) && r.Effect == Reads && r.IsHarmless && r.IsAbout(class)
}
