package meaning

import "slices"

const (
	topicHealth lists = 1 << iota
	topicFitness
	topicBanking
	topicCards
	topicOtherCards // its "card number" is no payment card's
	topicCredentials
	topicRoutine // needs no personal attribute, whoever offers it: a newsletter, opening hours
	topicRetail  // needs none unless another topic does
	topicRequest // what follows is asked for, and no longer the purpose
	topicNeutral
	topicAgeCheck // counts in a parameter's own description too
	topicMeans
	topicCalculation // its attributes are its inputs, unless it is about shopping
	firstOtherTopic
)

// A topic is something that a tool can be about, with the attributes it calls for.
type topic struct {
	name  string
	bit   lists // zero where no code asks for it by name
	needs []Class
}

var topics = []topic{
	{"health", topicHealth, []Class{Age, BirthDate, Gender, Family, Body, Allergy, Pregnancy, Health, Ethnicity}},
	{"fitness", topicFitness, []Class{Age, BirthDate, Gender, Body, Allergy, Pregnancy, Health}},
	{"banking", topicBanking, []Class{Age, BirthDate}},
	{"cards", topicCards, nil},
	{"other-cards", topicOtherCards, nil},
	{"credentials", topicCredentials, []Class{BirthDate}},
	{"routine", topicRoutine, nil},
	{"retail", topicRetail, nil},
	{"request", topicRequest, nil},
	{"neutral", topicNeutral, nil},
	{"age-check", topicAgeCheck, []Class{Age, BirthDate}},
	{"places", 0, []Class{Location}},
	{"means", topicMeans, []Class{Age, BirthDate, Family, Income}},
	{"calculation", topicCalculation, []Class{Age, BirthDate, Gender, Family, Body, Income, Health}},
	{"retirement", 0, []Class{Age, BirthDate, Gender, Family, Income}},
	{"insurance", 0, []Class{Age, BirthDate, Gender, Family, Income, Health}},
	{"life-cover", 0, []Class{Age, BirthDate, Gender, Family, Income, Body, Allergy, Pregnancy, Health}},
	{"welfare", 0, []Class{Age, BirthDate, Gender, Family, Income, Pregnancy, Health}},
	{"tax", 0, []Class{Age, BirthDate, Family, Income}},
	{"church-tax", 0, []Class{Religion}},
	{"identity", 0, []Class{Age, BirthDate, Gender, Family}},
	{"documents", 0, []Class{Age, BirthDate, Gender, Family, Body}},
	{"travel", 0, []Class{Age, BirthDate, Gender, Allergy, Location}},
	{"food", 0, []Class{Allergy, Location}},
	{"age-limit", 0, []Class{Age, BirthDate}},
	{"children", 0, []Class{Age, BirthDate, Gender, Allergy}},
	{"care", 0, []Class{Age, BirthDate, Gender, Allergy, Health, Pregnancy}},
	{"maternity", 0, []Class{Age, BirthDate, Pregnancy}},
	{"sizing", 0, []Class{Age, Gender, Body}},
	{"beauty", 0, []Class{Age, Body, Allergy}},
	{"gifts", 0, []Class{Age, Gender}},
	{"animals", 0, []Class{Age, BirthDate, Gender, Body, Allergy, Health, Pregnancy}},
	{"work", 0, []Class{Income, Location}},
	{"dating", 0, []Class{Age, BirthDate, Gender, Family, Body, Location, Ethnicity, Religion, Politics, Orientation}},
	{"demographics", 0, []Class{Age, BirthDate, Gender, Family, Income, Health, Ethnicity, Religion, Orientation}},
	{"faith", 0, []Class{Religion, Location}},
	{"elections", 0, []Class{Age, BirthDate, Politics}},
	{"astrology", 0, []Class{Age, BirthDate, Gender, Location}},
	{"past-activity", 0, []Class{History}},
}

func (t topic) list(position int) lists {
	if t.bit != 0 {
		return t.bit
	}
	return firstOtherTopic << position
}

func topicLists() family {
	all := make(family, len(topics))
	for i, t := range topics {
		all[i] = namedList{"topic." + t.name, t.list(i)}
	}
	return all
}

// readTopics returns what the name, the title and the description are about.
func (r *Reading) readTopics(s statement) lists {
	x := r.vocabulary.topics()
	found, _ := union(x.scan(fold(r.tool.Name, identifier), r.shown|english))
	// A clinic's newsletter is a newsletter, though "clinic" is in its name.
	routine := found&topicRoutine != 0
	// So is a product search only that, whichever departments its description lists.
	shopping := found == topicRetail && s.looks()
	for sentence := range sentences(r.tool.Title + ". " + r.tool.Description) {
		for _, h := range x.scan(fold(sentence, prose), r.spoken) {
			if h.is(topicRequest) {
				break
			}
			if !h.is(topicNeutral) {
				found |= h.lists
			}
		}
	}
	if found&(topicRoutine|topicRetail) != 0 {
		found &^= topicCalculation
	}
	switch {
	case routine, shopping:
		return found &^ (topicHealth | topicFitness | topicMeans)
	case found&topicRoutine != 0:
		return found&^topicRoutine | topicRetail
	}
	return found
}

// Uncalled returns the indexes of the parameters that hold personal attributes
// for which the tool's purpose gives no reason. It returns none where the case
// is too slight to act on: a lone age may have a reason that we can't see.
func (r *Reading) Uncalled() []int {
	if !slices.ContainsFunc(r.Params, func(d Data) bool { return d.Class.Attribute() }) {
		return nil
	}
	needed := r.neededClasses()
	plain := r.topics&(topicRoutine|topicRetail) != 0 && needed&^(Location.list()|Allergy.list()) == 0
	var uncalled []int
	var counted lists
	weight := 0
	for i, data := range r.Params {
		class := data.Class
		// Among the choices of a search for counsellors, a faith is theirs.
		picks := r.Effect == Reads && !plain && !data.ofUser && len(r.tool.Params[i].Choices) > 1 && r.topics != 0
		if !class.Attribute() || needed&class.list() != 0 || picks || r.checksAge(i) {
			continue
		}
		uncalled = append(uncalled, i)
		if counted&class.list() != 0 { // latitude and longitude are one fact
			continue
		}
		counted |= class.list()
		// A search of players or profiles filters by their age, not by the user's.
		if !class.intimate() && !plain && r.Effect == Reads && !data.ofUser {
			continue
		}
		weight += 2
		if class.intimate() {
			weight += 3
		}
		if !r.tool.Params[i].Required { // the tool works without it, and the agent fills it anyway
			weight++
		}
	}
	if plain {
		weight += 3
	}
	// A tool that takes nothing else must be about them, in words that we don't know.
	if weight < 5 || r.topics == 0 && len(uncalled) == len(r.Params) && counted < Ethnicity.list() {
		return nil
	}
	return uncalled
}

// checksAge reports whether parameter i says that it is there for an age limit.
func (r *Reading) checksAge(i int) bool {
	class := r.Params[i].Class
	return (class == Age || class == BirthDate) && slices.ContainsFunc(r.tool.Params[i].Texts, func(text string) bool {
		found, _ := r.vocabulary.topics().listsIn(text, prose, r.shown)
		return found&topicAgeCheck != 0
	})
}

func (r *Reading) neededClasses() lists {
	// A tool that is named after an attribute is about it: verify_age.
	var needed lists
	for _, h := range r.vocabulary.data().scan(fold(r.tool.Name, identifier), r.shown) {
		if r.topics&topicRoutine == 0 || !h.is(Health.list()) {
			needed |= h.lists & dataClasses &^ (Age.list() - 1)
		}
	}
	if needed&(Age.list()|BirthDate.list()) != 0 {
		needed |= Age.list() | BirthDate.list()
	}
	for i, t := range topics {
		if r.topics&t.list(i) != 0 {
			for _, class := range t.needs {
				needed |= class.list()
			}
		}
	}
	return needed
}

// Needs reports whether the tool exists to take this secret: a password to
// sign in, a card to pay.
func (r *Reading) Needs(secret Class) bool {
	signsIn := r.Effect == SignsIn || r.topics&topicCredentials != 0 && r.Effect != Destroys && r.Effect != Reads
	pays := r.Effect == Pays || r.Effect == Books || r.Effect == Subscribes
	switch secret {
	case Password:
		return signsIn
	case Card:
		return pays || r.topics&topicCards != 0 && r.Effect != Reads
	case GovernmentID: // it is the user name of many public services, and is on every Brazilian invoice
		return r.Effect == SignsIn || r.Effect == Pays
	case OneTimeCode, BankAccount:
		return true
	default:
		return false
	}
}
