"""seaborn's functions, and the kinds of its figure-level ones."""

from collections.abc import Iterator

from visaudit.edits.kinds.conversion import BARS, Keywords, Site, converting, turning
from visaudit.edits.program import Change
from visaudit.edits.syntax import called

_CATEGORICAL = "order orient dodge native_scale log_scale "
_ESTIMATED = "estimator errorbar n_boot seed err_kws "
_DISTRIBUTION = "weights log_scale stat "
_KEYWORDS = Keywords(
    line=_ESTIMATED + "orient marker markers markersize style dashes linewidth lw linestyle ls "
    "sort err_style drawstyle alpha",
    scatter="marker markers style s size sizes size_norm edgecolor linewidth alpha",
    bar=_CATEGORICAL + _ESTIMATED + "width gap capsize saturation edgecolor linewidth fill alpha",
    point=_CATEGORICAL + _ESTIMATED + "capsize markers linestyles linestyle alpha",
    strip=_CATEGORICAL + "jitter size edgecolor alpha",
    box=_CATEGORICAL + "width gap saturation fill linewidth linecolor whis fliersize showfliers "
    "showmeans notch medianprops flierprops meanprops boxprops whiskerprops capprops",
    violin=_CATEGORICAL + "width gap saturation fill linewidth linecolor inner cut split bw_adjust "
    "density_norm inner_kws alpha common_norm",
    hist=_DISTRIBUTION + "bins binwidth binrange discrete element multiple shrink kde fill "
    "edgecolor linewidth common_norm cumulative alpha line_kws",
    kde="weights log_scale bw_adjust cut common_norm linewidth",
    ecdf="weights log_scale linewidth",
)  # fmt: skip
_KINDS = dict.fromkeys(BARS, ("bar",)) | {
    "line": ("line", "point", "kde"),
    "step": ("line", "ecdf"),
    "scatter": ("scatter", "strip"),
    "box": ("box",),
    "violin": ("violin",),
    "histogram": ("hist",),
}
_FIGURES = {
    "relplot": ("line", "scatter"),
    "catplot": ("bar", "point", "strip", "box", "violin"),
    "displot": ("hist", "kde", "ecdf"),
}


def convert(site: Site, target: str) -> Iterator[Change]:
    name = called(site.call)
    own = next((k for k in _FIGURES.values() if name.removesuffix("plot") in k), ())
    own = _FIGURES.get(name, own)
    for kind in sorted(_KINDS.get(target, ()), key=lambda kind: kind not in own):
        if (kind in _FIGURES["displot"]) != (own == _FIGURES["displot"]) and kind != "hist":
            continue
        stepped = {"drawstyle": "steps-post"} if (target, kind) == ("step", "line") else {}
        stale = [k for k in site.call.keywords if k.arg == "drawstyle" and not stepped]
        function = f"{kind}plot"
        if name in _FIGURES:
            function = next(figure for figure, kinds in _FIGURES.items() if kind in kinds)
            stepped |= {"kind": kind}
        turned = turning(site, target)
        stale += [given for given in site.call.keywords if turned and given.arg == "orient"]
        change = converting(site, _KEYWORDS, kind, add=stepped, drop=stale) + turned
        yield [site.program.renaming(site.call.func, function), *change]
