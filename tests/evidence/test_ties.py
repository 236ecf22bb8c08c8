import random
from datetime import date

import numpy as np
import pytest

from visaudit.chart import Axis, Chart, Kind, Panel, Series, Text
from visaudit.evidence.table import parse_table
from visaudit.evidence.ties import Label, tie

MONTHS = ["Jan", "Feb", "Mar", "Apr", "May", "Jun"]
TEA = np.array([412.0, 380, 455, 517, 493, 608])
COFFEE = np.array([731.0, 802, 764, 690, 845, 913])
COCOA = np.array([158.0, 131, 97, 64, 43, 29])
WIDE = "month,tea,coffee,cocoa\n" + "".join(
    f"{m},{a:g},{b:g},{c:g}\n" for m, a, b, c in zip(MONTHS, TEA, COFFEE, COCOA, strict=True)
)
DRINKS = {"tea": TEA, "coffee": COFFEE, "cocoa": COCOA}
LONG = "drink,month,cups\n" + "".join(
    f"{name},{m},{n:g}\n"
    for name, cups in DRINKS.items()
    for m, n in zip(MONTHS, cups, strict=True)
)
TRANSPOSED = f"drink,{','.join(MONTHS)}\n" + "".join(
    f"{name},{','.join(f'{n:g}' for n in cups)}\n" for name, cups in DRINKS.items()
)


def series(values, at=MONTHS, kind=Kind.LINE, **more):
    return Series(kind, list(at), [float(value) for value in values], **more)


def ties(table, *drawn, dated=False):
    axes = {"x": Axis(scale="date")} if dated else {}
    return tie(Chart("matplotlib", [Panel(list(drawn), axes)]), parse_table(table))


def slipped(values, index=2):
    values = np.array(values, float)
    values[index] *= 1.6
    return values


DERIVATIONS = {
    "as it is": lambda tea: tea,
    "in thousands": lambda tea: tea / 1000,
    "in other units": lambda tea: tea * 2.54,
    "in Celsius": lambda tea: (tea - 32) / 1.8,
    "rounded": lambda tea: np.round(tea, -1),
    "negated": lambda tea: -tea,
    "by any factor": lambda tea: tea / 7.31,
    "cumulative": np.cumsum,
    "share of its total": lambda tea: 100 * tea / tea.sum(),
    "cumulative share": lambda tea: 100 * np.cumsum(tea) / tea.sum(),
    "share of each row": lambda tea: 100 * tea / (tea + COFFEE + COCOA),
    "indexed": lambda tea: 100 * tea / tea[0],
    "logarithm": np.log10,
}
OF_TWO_COLUMNS = {
    "ratio": lambda tea: tea / COFFEE,
    "difference": lambda tea: COFFEE - tea,
    "growth": lambda tea: 100 * (tea - COFFEE) / COFFEE,
    "mean": lambda tea: (tea + COFFEE) / 2,
}


@pytest.mark.parametrize("table", [WIDE, LONG, TRANSPOSED], ids=["wide", "long", "transposed"])
@pytest.mark.parametrize("name", DERIVATIONS)
def test_ties_a_derivation_and_finds_its_one_wrong_number(table, name):
    derive = DERIVATIONS[name]
    right = ties(table, series(derive(TEA), name="Tea"))
    assert right.agree
    assert "tea" in {label.text for label in right.of(0, 0).labels}
    wrong = ties(table, series(derive(slipped(TEA)), name="Tea")).of(0, 0)
    assert wrong.wrong == [2]
    assert wrong.expected == pytest.approx(derive(TEA), rel=0.02)
    assert [cell.number for cell in wrong.cells(2)] == [455]


@pytest.mark.parametrize("table", [WIDE, LONG], ids=["wide", "long"])
@pytest.mark.parametrize("name", OF_TWO_COLUMNS)
def test_ties_a_formula_of_two_series(table, name):
    derive = OF_TWO_COLUMNS[name]
    assert ties(table, series(derive(TEA))).agree
    assert ties(table, series(derive(slipped(TEA)))).of(0, 0).wrong == [2]


@pytest.mark.parametrize("how", [np.sum, np.mean, np.median, np.max])
def test_ties_an_aggregate_by_group(how):
    values = [how(cups) for cups in DRINKS.values()]
    for table in (LONG, WIDE):
        found = ties(table, series(values, ["Tea", "Coffee", "Cocoa"], Kind.BAR))
        assert found.agree
        assert found.of(0, 0).derivation.aggregate


def test_ties_sorted_filtered_and_renamed_positions():
    order = np.argsort(TEA)[::-1][:4]
    assert ties(WIDE, series(TEA[order], [MONTHS[i] for i in order])).agree
    assert ties(WIDE, series(TEA, ["January", "February", "March", "April", "May", "June"])).agree
    assert ties(WIDE, series(slipped(TEA), range(6))).of(0, 0).wrong == [2]


def test_values_sorted_without_their_labels_are_wrong():
    found = ties(WIDE, series(sorted(TEA), kind=Kind.BAR)).of(0, 0)
    assert found.wrong == [0, 1, 3, 4]
    assert found.is_shuffled


@pytest.mark.parametrize(
    "form", ["%Y-%m-%d", "%d/%m/%Y", "%m/%d/%Y", "%d %b %Y", "%B %d %Y", "%d.%m.%Y"]
)
def test_dates_in_any_spelling(form):
    days = [date(2024, month, day) for month in range(1, 7) for day in (3, 11)]
    cups = np.repeat(TEA, 2) / 2 + np.tile([-40, 40], 6)
    table = "day,cups\n" + "".join(
        f"{d.strftime(form)},{n}\n" for d, n in zip(days, cups, strict=True)
    )
    spots = [float((day - date(1970, 1, 1)).days) for day in days]
    daily = ties(table, series(slipped(cups)[::-1], spots[::-1]), dated=True).of(0, 0)
    assert (daily.derivation.key, daily.wrong) == ("day", [9])
    assert ties(table, series(slipped(TEA))).of(0, 0).wrong == [2]
    assert ties(table, series(TEA, [spot - 2 for spot in spots[::2]]), dated=True).agree


SAMPLES = [12.1, 14.8, 15.2, 17.9, 18.3, 19.0, 21.4, 22.2, 23.7, 24.1, 26.5, 29.8, 33.0, 16.6]
TIMES = "ward,wait\n" + "".join(f"A,{n}\nB,{n * 1.7 + 3:.1f}\n" for n in SAMPLES)


def histogram(samples, density=False):
    counts, edges = np.histogram(samples, np.arange(10, 45, 5), density=density)
    extras = {"left": edges[:-1].tolist(), "right": edges[1:].tolist()}
    whole = series(counts, (edges[:-1] + 2.5).tolist(), Kind.HISTOGRAM, extras=extras)
    return whole.subset(np.flatnonzero(counts).tolist())


@pytest.mark.parametrize("density", [False, True])
def test_a_histogram_is_counted_again(density):
    right = ties(TIMES, histogram(SAMPLES, density))
    assert right.agree
    assert Label("ward", "A") in right.of(0, 0).labels
    assert ties(TIMES, histogram(slipped(SAMPLES), density)).of(0, 0).wrong == [1, 2]


def test_a_boxs_samples_are_tied_in_any_order():
    box = series([20], ["A"], Kind.BOX, samples=sorted(slipped(SAMPLES)), name="A")
    found = ties(TIMES, box).of(0, 0)
    assert found.expected[found.wrong].tolist() == [15.2]


def test_counts_in_labelled_ranges():
    labels = ["Under 15", "15–19.9", "20–24.9", "25+"]
    found = ties(TIMES, series([2, 5, 4, 3], labels, Kind.BAR, name="A"))
    assert found.of(0, 0).derivation.aggregate == "count"


def test_a_correlation_matrix():
    rows = np.corrcoef(list(DRINKS.values()))
    assert ties(
        WIDE,
        *(series(row, DRINKS, Kind.HEATMAP, name=n) for n, row in zip(DRINKS, rows, strict=True)),
    ).agree


@pytest.mark.parametrize("size", [COCOA * 3, COCOA**2, 20 + COCOA / 7, np.sqrt(COCOA) * 9])
def test_a_bubbles_position_and_size(size):
    def wrong(across, sizes):
        bubbles = series(COFFEE, across.tolist(), Kind.SCATTER, extras={"size": sizes.tolist()})
        return {
            found.shown.channel: found.wrong for found in ties(WIDE, bubbles).tied if found.wrong
        }

    assert wrong(TEA, size) == {}
    assert wrong(slipped(TEA), size) == {"position": [2]}
    assert wrong(TEA, slipped(size)) == {"size": [2]}


def test_error_bars_from_the_spread_of_each_group():
    means, spreads = (
        [how(cups) for cups in DRINKS.values()] for how in (np.mean, lambda n: n.std(ddof=1))
    )
    bars = series(means, DRINKS, Kind.BAR, extras={"below": spreads, "above": spreads})
    assert ties(LONG, bars).tied[1].derivation.aggregate == "standard deviation"


def slices(**values):
    return [series([value], [""], Kind.PIE, name=name) for name, value in values.items()]


def test_slices_are_tied_together():
    found = ties(LONG, *slices(Tea=TEA.sum(), Cocoa=COCOA.sum()))
    assert found.agree
    assert [absent.label for absent in found.absent] == [Label("drink", "coffee")]


def test_an_other_that_takes_in_the_small_rows_is_no_fault():
    table = "use,km\nWork,412\nShops,233\nSchool,187\nOther,41\nGym,17\nChurch,9\n"
    found = ties(table, *slices(Work=412, Shops=233, School=187, Other=67)).of(0, 0)
    assert (found.wrong, found.doubtful) == ([], [3])


def test_a_totals_row_is_not_summed_but_may_be_drawn():
    table = WIDE + f"Total,{TEA.sum()},{COFFEE.sum()},{COCOA.sum()}\n"
    assert ties(table, *slices(tea=TEA.sum(), coffee=COFFEE.sum(), cocoa=COCOA.sum())).agree
    assert ties(table, series([*TEA, 999], [*MONTHS, "Total"])).of(0, 0).wrong == [6]


@pytest.mark.parametrize(
    ("headers", "names"),
    [
        ("tea,coffee", ("Tea", "Coffee")),
        ("cty_mpg,hwy_mpg", ("City", "Highway")),
        ("TMAX,TMIN", ("Daily high", "Daily low")),
        ("d_2022,d_2024", ("2022", "2024")),
        ("ctrl,trt", ("Control", "Treated")),
        ("Runners,Non-runners", ("Runners", "Non-runners")),
    ],
)
def test_swaps_are_seen_through_terse_headers(headers, names):
    table = WIDE.replace("tea,coffee", headers)
    assert not ties(table, series(TEA, name=names[0]), series(COFFEE, name=names[1])).swaps
    (swap,) = ties(table, series(COFFEE, name=names[0]), series(TEA, name=names[1])).swaps
    assert swap.names == names


def test_unrelated_numbers_are_not_tied():
    chance = random.Random(7)
    for table in (WIDE, LONG, TRANSPOSED):
        for _ in range(15):
            values = [chance.randint(30, 900) for _ in MONTHS]
            assert ties(table, series(values, name="Tea")).of(0, 0) is None


def test_a_long_series_in_a_large_table():
    values = np.round(np.random.default_rng(1).uniform(1, 99, 30_000), 2)
    table = "t,site,level\n" + "".join(
        f"{i // 3},{'ABC'[i % 3]},{n}\n" for i, n in enumerate(values)
    )
    found = ties(table, series(slipped(values[1::3], 777), map(float, range(10_000)))).of(0, 0)
    assert (found.wrong, found.derivation.where) == ([777], (("site", "B"),))


@pytest.mark.parametrize("pick", [np.max, np.min, np.median])
def test_what_is_picked_from_a_row_is_not_mistaken_for_one_of_two_columns(pick):
    rates = np.sort(np.random.default_rng(3).integers(50, 120, (8, 5)), axis=1) / 10
    rates[[1, 6]] = rates[[1, 6]][:, [1, 4, 3, 0, 2]]
    table = "year,a,b,c,d,e\n" + "".join(
        f"{1979 + i},{','.join(map(str, row))}\n" for i, row in enumerate(rates)
    )
    (found,) = ties(table, series(pick(rates, axis=1), range(1979, 1987), Kind.BAR)).tied
    assert found.expected == pytest.approx(pick(rates, axis=1))


def test_days_of_the_month_are_positions_and_not_a_running_total():
    normal = [0.17, 0.16, 0.16, 0.16, 0.18, 0.17, 0.17, 0.15, 0.16, 0.16, 0.15, 0.16]
    table = "date,normal\n" + "".join(f"2015-05-{11 + i},{n}\n" for i, n in enumerate(normal))
    found = ties(table, series(np.cumsum(normal), map(float, range(11, 23)), Kind.STEP))
    assert [(one.derivation.key, one.wrong) for one in found.tied] == [("date", [])]


@pytest.mark.parametrize(
    "derive",
    [
        np.maximum.accumulate,
        lambda used: np.minimum(used, np.roll(used, 1)),
        lambda used: used.argsort().argsort() + 1,
    ],
    ids=["record", "moving minimum", "rank"],
)
def test_a_derivation_that_mostly_agrees_with_the_column_has_no_wrong_mark(derive):
    used = np.random.default_rng(1).integers(100, 500, 28) + 120 * np.arange(28)
    table = "day,kwh\n" + "".join(f"{day},{kwh}\n" for day, kwh in enumerate(used))
    found = ties(table, series(derive(used), map(float, range(28))))
    assert not any(one.wrong for one in found.tied)


def test_two_panels_of_candles_with_each_others_prices():
    prices = {"Iron": (TEA, COFFEE), "Tin": (COCOA, TEA + COFFEE)}
    table = "ore,month,open,close\n" + "".join(
        f"{ore},{month},{a:g},{b:g}\n"
        for ore, sides in prices.items()
        for month, a, b in zip(MONTHS, *sides, strict=True)
    )
    panels = [
        Panel([series(close - open_, kind=Kind.CANDLESTICK, base=list(open_))], title=Text(ore))
        for ore, (open_, close) in zip(["Tin", "Iron"], prices.values(), strict=True)
    ]
    (swap,) = tie(Chart("plotly", panels), parse_table(table)).swaps
    assert set(swap.names) == {"Iron", "Tin"}
