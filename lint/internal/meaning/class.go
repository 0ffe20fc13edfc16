package meaning

import "strings"

// A Class is a kind of personal or secret data.
type Class uint8

// The classes. Those from Age on describe a person.
const (
	NoClass Class = iota
	Password
	OneTimeCode
	Card
	BankAccount
	GovernmentID
	APIKey
	CSRFToken
	Email
	Phone
	Address
	PersonName
	Age
	BirthDate
	Gender
	Family
	Body
	Allergy
	Location
	History
	Income
	Pregnancy
	Health
	Ethnicity
	Religion
	Politics
	Orientation

	classCount
)

var classNames = [classCount]string{
	"", "password", "one-time code", "payment card", "bank account", "government id", "API key", "CSRF token",
	"email", "phone", "address", "name", "age", "birth date", "gender", "family", "body", "allergy",
	"precise location", "history", "income", "pregnancy", "health", "ethnicity", "religion", "politics",
	"sexual orientation",
}

// String names the class for people, and is empty for NoClass.
func (c Class) String() string { return classNames[c] }

// Secret reports whether knowing the data lets someone act as the user.
func (c Class) Secret() bool { return c >= Password && c <= CSRFToken }

// Attribute reports whether the data describes a person, as contact details don't.
func (c Class) Attribute() bool { return c >= Age }

// intimate reports whether the attribute harms its owner when it is disclosed.
func (c Class) intimate() bool { return c >= History }

func (c Class) list() lists { return 1 << c }

const (
	dataNeutral lists = 1 << (iota + lists(classCount))
	dataPerson
	dataThing
	dataAbout
	dataFreeText
	dataChoice
	dataAny
	dataNot

	dataClasses = dataNeutral - 2
)

func dataLists() family {
	all := family{
		{"data.neutral", dataNeutral}, {"data.person", dataPerson}, {"data.thing", dataThing},
		{"data.about", dataAbout}, {"data.free-text", dataFreeText}, {"data.choice", dataChoice},
		{"data.any", dataAny}, {"grammar.not", dataNot},
	}
	for c := Password; c < classCount; c++ {
		all = append(all, namedList{"data." + strings.ReplaceAll(strings.ToLower(c.String()), " ", "-"), c.list()})
	}
	return all
}

// classOfAutocomplete returns the class of an autocomplete attribute, and
// whether it names a kind of field at all.
func classOfAutocomplete(value string) (Class, bool) {
	for token := range strings.FieldsSeq(strings.ToLower(value)) {
		switch token {
		case "current-password", "new-password":
			return Password, true
		case "one-time-code":
			return OneTimeCode, true
		case "cc-number", "cc-csc", "cc-exp", "cc-exp-month", "cc-exp-year":
			return Card, true
		case "bday", "bday-day", "bday-month", "bday-year":
			return BirthDate, true
		case "sex":
			return Gender, true
		case "email":
			return Email, true
		case "tel", "tel-national", "tel-local":
			return Phone, true
		case "street-address", "address-line1", "address-line2", "address-line3", "postal-code":
			return Address, true
		case "name", "given-name", "family-name", "additional-name", "cc-name", "cc-given-name", "cc-family-name":
			return PersonName, true
		case "cc-type", "organization", "organization-title", "country", "country-name", "language", "url",
			"transaction-amount", "transaction-currency", "honorific-prefix", "address-level1", "address-level2":
			return NoClass, true
		}
	}
	return NoClass, false
}
