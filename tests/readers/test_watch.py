"""Which figure is read, when, and where its elements came from."""

import json

import pytest
from drawing import outcome, read, script, series

from visaudit.cli import main
from visaudit.sandbox import Depth

A, B = [3, 5, 4, 8, 6], [9, 7, 12, 10, 14]


@pytest.mark.parametrize(
    "code",
    [
        'plt.plot(A); plt.savefig("a.png"); plt.plot(B)',
        'plt.plot(B); plt.savefig("b.png"); plt.figure(); plt.plot(A); plt.savefig("a.png")',
        'plt.plot(A); plt.show(); plt.figure(); plt.savefig("blank.png")',
        "plt.plot(B); plt.figure(); plt.plot(A)",
        "f = px.line(y=A); f.show(); f.add_scatter(y=B)",
    ],
)
def test_the_last_figure_with_marks_as_it_was_shown(code):
    assert [one.values for one in series(code)] == [A]


def test_random_scripts_always_read_the_same():
    code = """
        sns.barplot(x=K * 4, y=np.random.default_rng().normal(5, size=20) + np.random.rand(20))
    """
    assert read(code).properties() == read(code, Depth.DRAW).properties()


@pytest.mark.parametrize(
    "use",
    [
        "plt.title(bad)",
        "plt.ylabel(bad)",
        "plt.xticks([1], [bad])",
        "plt.title('T'); plt.yticks([5], [bad]); plt.axis('off')",
    ],
)
def test_only_drawing_finds_bad_mathtext(use):
    code = rf'bad = r"$\nonsense$"; plt.plot(A); {use}; plt.show()'
    assert outcome(code).error is None
    assert outcome(code, Depth.DRAW).error.type == "ValueError"


@pytest.mark.parametrize("depth", [Depth.READ, Depth.DRAW])
def test_a_script_finds_its_ticks_as_it_set_them(depth):
    code = """
        plt.plot(A); plt.grid(True, axis="y"); plt.tick_params(labelbottom=False)
        x, y = plt.gca().xaxis.majorTicks[0], plt.gca().yaxis.majorTicks[0]
        print(*(part.get_visible() for part in (x.gridline, y.gridline, x.label1, y.label1)))
    """
    assert outcome(code, depth).output == "False True False True\n"
    assert outcome("plt.plot(A); plt.grid(color='no such')", depth).error.type == "ValueError"


def test_saving_to_a_missing_folder_fails():
    assert outcome('plt.plot(A); plt.savefig("no/such.png")').error.type == "FileNotFoundError"


def source_of(code, origin):
    call = origin[0]
    return script(code).splitlines()[call.line - 1][call.column : call.end_column]


def test_origins_count_characters():
    code = 'plt.xlabel("µ€"); plt.title("T"); plt.ylim(0, 9); pd.Series(A).plot()'
    chart = read(code)
    assert source_of(code, chart.title.origin) == 'plt.title("T")'
    assert source_of(code, chart.panels[0].axes["y"].limits_origin) == "plt.ylim(0, 9)"
    assert source_of(code, chart.panels[0].series[0].origin) == "pd.Series(A).plot()"


def test_origins_in_plotly():
    code = 'f = go.Figure([go.Bar(y=A)]); f.update_layout(title="T"); f.update_yaxes(range=[0, 9])'
    chart = read(code)
    assert source_of(code, chart.title.origin) == 'f.update_layout(title="T")'
    assert source_of(code, chart.panels[0].axes["y"].limits_origin).startswith("f.update_yaxes")
    assert source_of(code, chart.panels[0].series[0].origin) == "go.Bar(y=A)"


def test_the_read_command(tmp_path, capsys):
    (tmp_path / "chart.py").write_text(script('plt.bar(K, A); plt.title("Sales")'))
    with pytest.raises(SystemExit):
        main(["read", str(tmp_path / "chart.py")])
    lines = dict(line.split(maxsplit=1) for line in capsys.readouterr().out.splitlines())
    assert json.loads(lines["title"]) == "Sales"
    assert json.loads(lines["panel1.series1.values"]) == A


def test_drawing_a_figure_does_not_change_its_next_reading():
    code = 'plt.plot(A, B); plt.axis("equal"); plt.show(); plt.show()'
    assert read(code).properties() == read(code, Depth.DRAW).properties()


def test_a_bootstrapped_error_bar_does_not_depend_on_the_others():
    both = series('sns.barplot(x=["a"] * 5 + ["b"] * 5, y=A + B, n_boot=20)')[0]
    alone = series('sns.barplot(x=["b"] * 5, y=B, n_boot=20)')[0]
    assert both.extras["above"][1] == alone.extras["above"][0]
