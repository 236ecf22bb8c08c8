"""Comments that silence findings: `# visaudit: ignore[wrong_title]`, or `ignore-file`."""

import io
import re
import tokenize
from functools import lru_cache

from visaudit.audit.finding import Finding

_COMMENT = re.compile(r"visaudit:\s*ignore(?P<file>-file)?(?:\[(?P<rules>[^\]]*)\])?(?![\w\[-])")


@lru_cache(maxsize=8)
def _comments(code: str) -> list[tuple[int, re.Match[str]]]:
    tokens = tokenize.generate_tokens(io.StringIO(code).readline) if "visaudit:" in code else ()
    return [
        (token.start[0], found)
        for token in tokens
        if token.type == tokenize.COMMENT and (found := _COMMENT.search(token.string))
    ]


def is_suppressed(finding: Finding, code: str) -> bool:
    for line, comment in _comments(code):
        here = any(span.line <= line <= span.end_line for span in finding.origin)
        rules = comment["rules"]
        named = rules is None or finding.category in re.findall(r"\w+", rules.replace("-", "_"))
        if named and (here or comment["file"]):
            return True
    return False
