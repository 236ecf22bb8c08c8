"""Words that a careless author might put for one another.

Each stands in for its neighbours in its group. None is their synonym, and words with a second
common sense (area, yield, power) are left out, since the result would be nonsense.
"""


def _groups(text: str) -> list[list[str]]:
    return [[word.strip() for word in group.split(",")] for group in text.split(";")]


MEASURES = _groups("""
    profit, revenue, debt; sales, refunds; income, spending; price, volume; prices, volumes;
    cost, subsidy; costs, subsidies; spend, revenue; budget, overspend; rent, deposit;
    investment, borrowing; turnover, profit; rainfall, evaporation; snowfall, rainfall;
    length, width; height, girth; diameter, height; strength, stiffness; glucose, lactate;
    admissions, discharges; births, deaths; cases, tests; patients, carers;
    visits, complaints; visitors, volunteers; passengers, crew; households, businesses;
    orders, cancellations; bookings, cancellations; applications, offers; calls, emails;
    claims, premiums; unemployment, inflation; employment, vacancies; population, workforce;
    attendance, absence; votes, seats; imports, exports; supply, demand; production, consumption;
    generation, consumption; emissions, offsets; retention, churn; survival, relapse;
    occupancy, vacancy; sold, returned; collected, rejected; satisfaction, complaints;
    conversion, bounce; mean, maximum; median, maximum; average, peak; net, gross;
    poverty, home ownership; air, soil; response time, call length; length of stay, waiting time
""")
PERIODS = _groups("""
    hourly, daily, weekly, monthly, quarterly, annual; hour, day, week, month, quarter, year;
    seconds, minutes, hours, days, weeks, months, years; spring, autumn; summer, winter;
    January, April, July, October; February, August, November; March, June, September, December;
    Monday, Wednesday, Saturday; Tuesday, Thursday, Sunday, Friday; Q1, Q2, Q3, Q4;
    morning, evening; weekday, weekend; decade, century; overnight, daytime
""")
GROUPS = _groups("""
    men, women; male, female; adults, children; boys, girls; urban, rural; north, south; east, west;
    northern, southern; domestic, international; public, private; indoor, outdoor;
    online, in-store; city, county; two, three, four, five, six, eight, ten, twelve; US, UK
""")
DIRECTIONS = _groups("""
    before, after; rises, falls; rising, falling; rose, fell; higher, lower; highest, lowest;
    highs, lows; gains, losses; increase, decrease; best, worst; first, last; early, late;
    faster, slower; longer, shorter; warm, cold; wet, dry; above, below; won, lost;
    arrivals, departures; largest, smallest; grows, shrinks; accepted, rejected; maxima, minima;
    heavier, lighter; climb, drop
""")
UNITS = _groups("""
    thousands, millions, billions; thousand, million, billion; mm, cm, inches; µg, mg, g, kg, lb;
    °C, °F; tonnes, kg; kWh, MWh, GWh, TWh; kW, MW, GW; ms, µs; min, h; mL, µL; Hz, kHz, MHz;
    kPa, MPa, GPa; ppm, ppb; nM, µM; nmol, µmol, mmol; km, miles; USD, EUR, GBP; dollars, euros;
    MB, GB, TB; mA, µA; mV, kV; litres, gallons; hectares, acres; km/h, mph; nm, µm; £, €
""")
DIMENSIONS = ("region", "supplier", "age group", "department", "site", "season", "weekday")
DERIVATIONS = ("change in", "forecast")
"""What turns a quantity into another."""
