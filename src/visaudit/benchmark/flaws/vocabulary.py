"""Words that a careless author might put for one another. None is a synonym of its neighbours."""


def _groups(text: str) -> list[list[str]]:
    return [[word.strip() for word in group.split(",")] for group in text.split(";")]


MEASURES = _groups("""
    revenue, profit, debt; sales, returns, refunds; income, spending, savings;
    price, volume, margin; prices, volumes, wages; cost, revenue, subsidy;
    costs, earnings, subsidies; spend, revenue; budget, deficit; rent, deposit;
    investment, borrowing; turnover, headcount; fee, discount; temperature, humidity, pressure;
    temperatures, wind speeds; rainfall, evaporation, snowfall; length, width, depth;
    height, girth; mass, volume; weight, length; weights, lengths; distance, altitude;
    speed, acceleration; diameter, height; density, porosity; area, perimeter; strength, stiffness;
    energy, water; power, torque; voltage, resistance; glucose, insulin, lactate; yield, wastage;
    accuracy, recall; latency, throughput; concentration, clearance; dose, weight;
    admissions, discharges; births, deaths; cases, tests, deaths; patients, staff;
    visits, complaints; visitors, volunteers; passengers, vehicles; customers, suppliers;
    pupils, teachers; students, lecturers; households, businesses; users, accounts closed;
    orders, cancellations; bookings, cancellations; applications, offers; calls, emails;
    claims, premiums; tickets, refunds; unemployment, inflation; employment, vacancies;
    population, workforce; attendance, absence; score, attendance; scores, fees; marks, absences;
    rating, price; ratings, prices; votes, seats; imports, exports; supply, demand;
    production, consumption; generation, consumption; output, downtime; emissions, offsets;
    retention, churn; survival, relapse; occupancy, vacancy; wait, treatment time;
    duration, frequency; delay, journey time; growth, decline; sold, returned; collected, rejected;
    satisfaction, workload; coverage, refusal; conversion, bounce; age, tenure;
    mean, maximum, minimum; median, maximum, minimum; average, peak, lowest; cumulative, daily;
    total, average; net, gross; share, growth; poverty, home ownership; waste, packaging
""")
PERIODS = _groups("""
    hourly, daily, weekly, monthly, quarterly, annual; hour, day, week, month, quarter, year;
    seconds, minutes, hours, days, weeks, months, years; spring, summer, autumn, winter;
    January, February, March, April, June, July, August, September, October, November, December;
    Monday, Tuesday, Wednesday, Thursday, Friday, Saturday, Sunday; Q1, Q2, Q3, Q4;
    morning, evening; weekday, weekend; decade, century; overnight, daytime
""")
GROUPS = _groups("""
    men, women; male, female; adults, children; boys, girls; urban, rural;
    north, south, east, west; northern, southern; domestic, international; public, private;
    indoor, outdoor; online, in-store; region, product, supplier; country, industry; city, county;
    district, age group; ward, shift; department, site; store, brand; branch, genre;
    channel, region; species, habitat; breed, farm; sector, region; type, location;
    cause, location; class, deck; team, venue; device, browser; treatment, clinic; plan, region;
    school, subject; route, operator; source, destination; two, three, four, five, six, ten; US, UK
""")
DIRECTIONS = _groups("""
    before, after; rise, fall; rises, falls; rising, falling; rose, fell; higher, lower; high, low;
    highest, lowest; more, fewer; most, least; up, down; gain, loss; gains, losses;
    increase, decrease; best, worst; first, last; early, late; faster, slower; slows, speeds;
    longer, shorter; warm, cold; wet, dry; above, below; won, lost; arrivals, departures;
    new, returning; with, without; largest, smallest; grows, shrinks; accepted, rejected;
    maxima, minima; since, until
""")
UNITS = _groups("""
    thousands, millions, billions; thousand, million, billion; mm, cm, km; g, kg, mg; °C, °F;
    tonnes, kilograms; kWh, MWh, GWh, TWh; kW, MW, GW; ms, µs; min, h; mL, µL; Hz, kHz, MHz;
    kPa, MPa, GPa; ppm, ppb; nM, µM; mmol, µmol; km, miles; inches, feet; USD, EUR, GBP;
    dollars, euros; MB, GB, TB; mA, µA; mV, kV; litres, gallons; hectares, acres; km/h, mph;
    nm, µm; £, €
""")
IN_PER_CENT = (
    "Annual growth", "Error rate", "Market share", "Utilisation", "Response rate",
    "Change on last year", "Dropout rate",
)  # fmt: skip
COUNTS = ("Complaints", "Staff", "Incidents", "Inspections", "Orders", "Visitors", "Repairs")
QUANTITIES = ("Forecast error", "Annual change", "Shortfall", "Target", "Standard deviation")
DIMENSIONS = ("Region", "Supplier", "Age group", "Department", "Site", "Batch", "Operator")
TOPICS = (
    "Running costs", "Complaints received", "Staffing levels", "Forecast errors", "Energy use",
    "Missing records", "Maintenance hours",
)  # fmt: skip
