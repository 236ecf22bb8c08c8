"""What a summary claims."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Quote:
    """The summary's own words."""

    text: str
    line: int


@dataclass(frozen=True)
class ColorClaim:
    subject: str
    """A name as the chart spells it, or as the summary does if the chart has no such name."""
    word: str
    quote: Quote


@dataclass(frozen=True)
class Claims:
    text: str = ""
    colors: list[ColorClaim] = field(default_factory=list)

    def color_of(self, name: str) -> ColorClaim | None:
        """The colour stated for a name, whether or not the chart shows that name."""
        return None

    def mention(self, name: str) -> Quote | None:
        """Where the summary first names something."""
        return None

    def excludes(self, name: str) -> Quote | None:
        """Where the summary says that something is left out of the chart."""
        return None

    @property
    def no_legend(self) -> Quote | None:
        """Where the summary says that there is no legend."""
        return None

    @property
    def legend(self) -> Quote | None:
        """Where the summary says that there is one."""
        return None
