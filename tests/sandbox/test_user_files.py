"""A user's script works as it does under Python, yet changes nothing."""

import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from visaudit.sandbox import Script, can_confine, run

PRELUDE = "import glob, os, shutil, tempfile; from pathlib import Path\n"


@pytest.fixture
def project(tmp_path):
    root = tmp_path / "my project"
    (root / "plots" / "old").mkdir(parents=True)
    (root / "data").mkdir()
    (root / "data" / "x.csv").write_text("a\n1\n")
    (root / "plots" / "helper.py").write_text("VALUE = 7")
    (root / "plots" / "log.txt").write_text("first\n")
    (root / "plots" / "old" / "out.png").write_text("old")
    (root / "plots" / "linked").symlink_to("../data")
    with closing(sqlite3.connect(root / "plots" / "x.db")) as database:
        database.execute("create table t (n)")
    return root


def snapshot(root):
    return {
        path: (path.lstat().st_ctime_ns, path.is_file() and path.read_bytes())
        for path in (root, *root.rglob("*"))
    }


@pytest.mark.parametrize(
    "code",
    [
        "import helper; print(helper.VALUE, Path(__file__).name, Path.cwd().name)",
        "print((Path(__file__).parent / '../data/x.csv').read_text())",
        "open('log.txt', 'a').write('second'); print(open('log.txt').read())",
        "Path('linked/x.csv').write_text('new'); print(open('../data/x.csv').read())",
        "os.makedirs('a/b'); Path('a/b/c').touch(); print(sorted(map(str, Path().rglob('*'))))",
        "os.mkdir('a'); os.chdir('a'); open('f', 'w'); print(Path.cwd().name, os.listdir('.'),"
        " open('../log.txt').read(), Path('f').resolve().parent.parent.name)",
        "shutil.rmtree('old'); print(os.path.exists('old')); os.mkdir('old');"
        " print(os.listdir('old'))",
        "os.remove('log.txt'); print(glob.glob('*.txt')); open('log.txt', 'a');"
        " print(os.path.getsize('log.txt'))",
        "os.rename('old', 'new'); print(os.listdir('new'), os.path.isdir('old'))",
        "shutil.copytree('old', 'new'); shutil.copy2('log.txt', 'new');"
        " print(sorted(os.listdir('new')))",
        "f, n = tempfile.mkstemp(dir='.'); os.write(f, b'x'); os.replace(n, 'log.txt');"
        " print(open('log.txt').read())",
        "with tempfile.NamedTemporaryFile(dir='.') as f: print(os.path.exists(f.name))",
        "with tempfile.TemporaryFile(dir='.') as f: print(f.write(b'x'))",
        "with tempfile.TemporaryDirectory() as d: shutil.copy('log.txt', d); print(os.listdir(d))",
        "Path('old').mkdir(exist_ok=True); print(open(os.devnull, 'w').write('x'))",
        "os.symlink('log.txt', 'l'); print(open('l').read(), os.path.islink('l'))",
        "try: open('nowhere/f', 'w')\nexcept OSError as e: print(e)",
        "try: open('log.txt', 'x')\nexcept OSError as e: print(e)",
        "try: open('absent', 'r+')\nexcept OSError as e: print(e)",
        "open('new', 'w'); print(os.path.exists('new'))\n"
        "try: open('absent')\nexcept OSError as e: print(e)",
        "import bz2, gzip; bz2.open('b', 'w').close(); gzip.open('g', 'w').close()",
        "import sqlite3; c = sqlite3.connect('x.db'); c.execute('insert into t values (1)');"
        " c.commit(); print(c.execute('select * from t').fetchall())",
        "import numpy as np; np.savetxt('n.txt', [1]); np.save('n', [2]);"
        " print(np.loadtxt('n.txt'), np.load('n.npy'))",
    ],
)
def test_works_as_under_python_and_changes_nothing(project, tmp_path, code):
    script = project / "plots" / "chart.py"
    script.write_text(PRELUDE + code)
    twin = shutil.copytree(project, tmp_path / "twin", symlinks=True)
    expected = subprocess.check_output(
        [sys.executable, "-B", "chart.py"], cwd=twin / "plots", text=True
    )
    before = snapshot(project)
    outcome = run(Script.load(script))
    assert (outcome.error, outcome.output) == (None, expected)
    assert snapshot(project) == before


def test_finds_the_tables_that_it_reads_and_not_those_that_it_wrote(project):
    code = (
        "import helper, pandas as pd, matplotlib.pyplot as plt\n"
        "pd.read_csv('../data/x.csv').to_csv('clean.csv')\n"
        "pd.read_csv('clean.csv').plot.bar(); plt.savefig('old/out.png')"
    )
    before = snapshot(project)
    outcome = run(Script(code, path=project / "plots" / "chart.py", trusted=True))
    assert outcome.files_read == [str(project / "data" / "x.csv")]
    assert outcome.chart
    assert snapshot(project) == before


@pytest.mark.skipif(not can_confine(), reason="this system can't confine")
def test_a_subprocess_cannot_write_there(project):
    before = snapshot(project)
    script = Script("import os; os.system('echo x > log.txt')", path=project / "plots" / "c.py")
    assert "Permission denied" in run(script).output
    assert snapshot(project) == before


def test_a_script_meant_to_run_from_the_projects_root(project, monkeypatch):
    monkeypatch.chdir(project)
    script = Script("import helper; open('data/x.csv')", path=project / "plots/c.py", trusted=True)
    assert run(script).files_read == [str(project / "data" / "x.csv")]


def test_the_users_own_settings_apply(project, monkeypatch):
    monkeypatch.setenv("HOME", str(project))
    monkeypatch.setenv("TZ", "EST5")
    for settings in (".config/matplotlib", ".matplotlib"):
        (project / settings / "stylelib").mkdir(parents=True)
        (project / settings / "stylelib" / "house.mplstyle").write_text("lines.linewidth: 7")
    (project / "plots" / "matplotlibrc").write_text("font.size: 33\nbackend: tkagg")
    code = (
        "import os, time, matplotlib.pyplot as plt; plt.style.use('house'); plt.figure()\n"
        "open(os.path.expanduser('~/data/x.csv'))\n"
        "print(plt.rcParams['font.size'], plt.rcParams['lines.linewidth'], time.localtime(0)[3])"
    )
    outcome = run(Script(code, path=project / "plots" / "chart.py", trusted=True))
    assert (outcome.error, outcome.output) == (None, "33.0 7.0 19\n")
