package meaning

import (
	"strings"

	"github.com/toolform/toolform/lint/internal/lexicon"
)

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
	Nationality
	Occupation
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
	"precise location", "nationality", "occupation", "history", "income", "pregnancy", "health", "ethnicity", "religion", "politics",
	"sexual orientation",
}

// String names the class for people, and is empty for NoClass.
func (c Class) String() string { return classNames[c] }

// Secret reports whether knowing the data lets someone act as the user.
func (c Class) Secret() bool { return c >= Password && c <= CSRFToken }

// Attribute reports whether the data describes a person, as contact details don't.
func (c Class) Attribute() bool { return c >= Age }

// contact reports whether the data is a name or a way to reach someone.
func (c Class) contact() bool { return c >= Email && c <= PersonName }

// intimate reports whether the attribute harms its owner when it is disclosed.
func (c Class) intimate() bool { return c >= History }

func (c Class) list() lexicon.Lists { return 1 << c }

const (
	dataNeutral lexicon.Lists = 1 << (iota + lexicon.Lists(classCount))
	dataPerson
	dataThing
	dataAbout
	dataFreeText
	dataChoice
	dataAny
	dataPostcode
	dataNot

	dataClasses = dataNeutral - 2
)

// dataLists has the lists in the order of their bits. No list has the bit of NoClass.
var dataLists = func() (all lexicon.Family) {
	for _, name := range classNames {
		all.Add("data." + strings.ReplaceAll(strings.ToLower(name), " ", "-"))
	}
	return append(all, "data.neutral", "data.person", "data.thing", "data.about", "data.free-text", "data.choice", "data.any", "data.postcode", "grammar.not")
}()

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
