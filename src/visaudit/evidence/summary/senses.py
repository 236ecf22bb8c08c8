"""Other words for what charts commonly measure and compare. The list is ours."""

from functools import cache

from visaudit.evidence.summary.vocabulary import GENERIC
from visaudit.evidence.summary.words import among, stems

# One sense a line. A word may have several.
_SENSES = """
population residents inhabitants people citizens
headcount staff employees workers workforce personnel employed employment jobs people
attendance footfall visitors visits attendees audience spectators crowd admissions people
ridership passengers riders journeys trips boardings rides
pupils students learners enrolment enrollment children
customers clients shoppers buyers users subscribers members accounts
respondents participants subjects people responses
households homes dwellings houses properties
deaths mortality fatalities died killed
cases incidence infections diagnoses
incidents accidents crashes collisions events
revenue sales takings turnover income receipts sold money
profit earnings surplus margin
salary pay wages earnings income compensation
price cost fare fee charge tariff
subsidy grant funding aid support
spending spend expenditure expenses outlay costs spent money
output production produced yield harvest crop
use usage consumption consumed demand used
energy electricity power
emissions emitted co2 carbon
precipitation rain rainfall
temperature warm warmth heat hot cold
elevation altitude height
mass weight weigh
speed velocity pace
distance length mileage far
duration time elapsed long latency delay wait lag response
score marks grade points result rating
turnout voted voters electors votes
unemployment jobless unemployed work
errors mistakes faults defects failures
growth increase rise gain change
annual yearly year
town city municipality place location site
country nation state
region area district zone territory
department team division unit
product item goods article
company firm business employer
shop store branch outlet
drug medicine medication treatment
sex gender
"""
PERIODS = frozenset({"date", "year", "quarter", "month", "week", "day", "hour", "period"})


@cache
def _senses() -> list[frozenset[str]]:
    return [frozenset(stems(line)) for line in _SENSES.strip().splitlines()]


def kindred(words: tuple[str, ...]) -> frozenset[str]:
    """The stems, with those that may mean the same. "Time" covers "week", but "day" doesn't."""
    meant = (sense for sense in _senses() if not sense.isdisjoint(words))
    return frozenset(words).union(*meant, PERIODS if "time" in words else ())


def rewords(text: str, other: str) -> bool:
    """Whether each telling word of a text is one of the other's, or means the same."""
    words, allowed = stems(text), kindred(stems(other))
    telling = [word for word in words if word not in GENERIC] or words
    return all(among(word, allowed) for word in telling)


def has_a_sense(words: tuple[str, ...]) -> bool:
    return any(not sense.isdisjoint(words) for sense in _senses())
