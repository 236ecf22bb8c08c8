"""The review's pages. Only this machine can reach them, and only at a secret address."""

import re
import secrets
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl

import jinja2

from visaudit.benchmark.dataset.instance import Instance
from visaudit.benchmark.dataset.review.answers import Answer, Item, Review
from visaudit.errors import VisAuditError
from visaudit.evidence.table.delimited import split

MAX_FORM_BYTES = 1 << 16
_PATH = re.compile(
    r"/(?P<secret>[\w-]+)/(?:(?P<number>[1-9]\d{0,8})(?P<png>\.png)?|(?P<end>results))?", re.ASCII
)
_POLICY = "default-src 'none'; img-src 'self'; style-src 'unsafe-inline'; form-action 'self'"
_PAGES = jinja2.Environment(
    loader=jinja2.PackageLoader(__package__, "."), autoescape=True, undefined=jinja2.StrictUndefined
)


class ReviewServer(ThreadingHTTPServer):
    def __init__(self, review: Review, picture: Callable[[Instance], bytes], port: int = 0) -> None:
        super().__init__(("127.0.0.1", port), _Handler)
        self.review, self.picture = review, lru_cache(maxsize=64)(picture)
        self.secret = secrets.token_urlsafe(12)
        self.url = f"http://127.0.0.1:{self.server_port}/{self.secret}/"


class _Handler(BaseHTTPRequestHandler):
    server: ReviewServer

    def do_GET(self) -> None:
        self._serve(self._get)

    def do_POST(self) -> None:
        self._serve(self._post)

    def _serve(self, respond: Callable[[re.Match[str], int], None]) -> None:
        path = _PATH.fullmatch(self.path)
        number = int(path["number"] or 0) if path else 0
        with suppress(ConnectionError):  # The browser has moved on.
            if (
                not path
                or not secrets.compare_digest(path["secret"], self.server.secret)
                or number > len(self.server.review.items)
            ):
                return self.send_error(HTTPStatus.NOT_FOUND)
            try:
                respond(path, number)
            except (VisAuditError, OSError) as error:
                self.send_error(HTTPStatus.INTERNAL_SERVER_ERROR, explain=str(error))

    def _get(self, path: re.Match[str], number: int) -> None:
        review = self.server.review
        if path["end"]:
            self._page(item=None, results=review.results())
        elif not number:
            self._go_on(0)
        elif path["png"]:
            self._send(self.server.picture(review.items[number - 1].instance), "image/png")
        else:
            item = review.items[number - 1]
            answer = review.answers.get(item.candidate.id)
            table = [row for row in split(item.instance.source.table).rows if row]
            self._page(item=item, number=number, answer=answer, table=table)

    def _post(self, path: re.Match[str], number: int) -> None:
        size = self.headers.get("Content-Length", "")
        if not number or not size.isdecimal() or int(size) > MAX_FORM_BYTES:
            return self.send_error(HTTPStatus.BAD_REQUEST)
        item = self.server.review.items[number - 1]
        form = dict(parse_qsl(self.rfile.read(int(size)).decode(errors="replace")))
        if not (answer := _answer(item, form)):
            return self.send_error(HTTPStatus.BAD_REQUEST, explain="Answer every question.")
        self.server.review.save(item, answer)
        return self._go_on(number)

    def _go_on(self, done: int) -> None:
        """To the next chart without an answer, or else to the results."""
        review, answers = self.server.review, self.server.review.answers
        left = [n for n, item in enumerate(review.items, 1) if item.candidate.id not in answers]
        self.send_response(HTTPStatus.SEE_OTHER)
        self.send_header("Location", str(min(left, key=lambda n: n <= done, default="results")))
        self.end_headers()

    def _page(self, **values: object) -> None:
        total = len(self.server.review.items)
        page = _PAGES.get_template("page.html").render(total=total, **values)
        self._send(page.encode(), "text/html; charset=utf-8")

    def _send(self, content: bytes, kind: str) -> None:
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", kind)
        self.send_header("Content-Length", str(len(content)))
        self.send_header("Content-Security-Policy", _POLICY)
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, format: str, *args: object) -> None:
        pass


def _answer(item: Item, form: dict[str, str]) -> Answer | None:
    flaws = range(len(item.instance.flaws))
    said = [[form.get(f"{question}{n}") for n in flaws] for question in ("present", "repairable")]
    if not {*said[0], *said[1]} <= {"yes", "no"}:
        return None
    present, repairable = (tuple(each == "yes" for each in own) for own in said)
    return Answer(present, repairable, form.get("note", "").strip())
