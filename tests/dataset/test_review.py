import threading
from contextlib import contextmanager
from urllib.error import HTTPError
from urllib.request import urlopen

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect, sync_playwright
from small_set import INLINE, WRONG_TITLE

from visaudit import VisAuditError
from visaudit.benchmark.dataset import write_dataset
from visaudit.benchmark.dataset.candidates import Candidate, Component, Vote, write_candidates
from visaudit.benchmark.dataset.review import Answer, Review, ReviewServer, agreement
from visaudit.benchmark.episode import picture
from visaudit.sandbox import find_browser

MARKUP = "<script>document.title = 'broken'</script><b>bold</b>"


@pytest.fixture
def folder(tmp_path):
    """Five instances, and a candidate that the gate and the panel refused."""
    source = replace(INLINE, summary=MARKUP, table=f"Species,{MARKUP}\nAsh,12\n")
    instances = [replace(WRONG_TITLE, id=f"i{n}", source=source) for n in range(5)]

    def candidate(id, sound, code=""):
        flaw = Component(WRONG_TITLE.flaws[0], (MARKUP,), votes=(Vote("judge", sound),))
        return Candidate(id, source.id, (flaw,), sound, code)

    candidates = [candidate(i.id, True) for i in instances] + [candidate("no", False, INLINE.code)]
    build = {"candidates_checksum": write_candidates(tmp_path, candidates)}
    write_dataset(tmp_path, "small", instances, build)
    return tmp_path


@contextmanager
def serving(review):
    with ReviewServer(review, lambda instance: picture(instance.code, instance)) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


def test_kappa_matches_a_worked_example_and_is_undefined_without_variety():
    table = {(True, True): 20, (True, False): 5, (False, True): 10, (False, False): 15}
    found = agreement([pair for pair, count in table.items() for _ in range(count)])
    assert (found.judged, found.agreed, found.kappa) == (50, 0.7, pytest.approx(0.4))
    assert str(agreement([(True, True), (True, False)])) == "50.0% of 2, kappa undefined"


@pytest.mark.skipif(not find_browser(), reason="needs Chrome or Chromium")
def test_a_person_reviews_a_sample_in_a_browser(folder, cli):
    file = folder / "answers.json"
    review = Review(folder, file, size=5)
    with serving(review) as server, sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=find_browser()).new_page()
        page.goto(server.url)
        assert page.locator("img").evaluate("image => image.naturalWidth") > 100
        expect(page.locator(".summary")).to_have_text(MARKUP)
        assert (page.title(), page.locator("b").count()) == ("VisAudit review", 0)
        page.get_by_role("button").click()  # Nothing is answered yet.
        for number, item in enumerate(review.items, 1):
            expect(page.locator("h1")).to_have_text(f"Chart {number} of 5")
            page.get_by_role("radiogroup").first.get_by_label("Yes").check()
            page.get_by_role("radiogroup").last.get_by_label(
                "Yes" if item.admitted else "No"
            ).check()
            page.get_by_label("Note").fill(f'"née" {number}')
            with page.expect_navigation():
                page.get_by_role("button").click()
            assert len(Review(folder, file).answers) == number
        expect(page.get_by_text("100.0% of 5, kappa 1.00")).to_have_count(2)
        page.get_by_text("First chart").click()
        expect(page.get_by_label("Note")).to_have_value('"née" 1')
        expect(page.get_by_label("Yes").first).to_be_checked()
    printed = cli("review", folder, "--answers", file, "--results")[1]
    assert "present and repairable: 100.0% of 4" in printed


def test_the_page_needs_its_secret_and_whole_answers(folder):
    review = Review(folder, folder / "answers.json")
    with serving(review) as server:
        whole = b"present0=yes&repairable0=yes"
        for url, form, status in [
            (server.url.replace(server.secret, "guess") + "1", whole, 404),
            (server.url + "99", whole, 404),
            (server.url + "1", b"present0=yes", 400),
        ]:
            with pytest.raises(HTTPError) as raised:
                urlopen(url, form)
            assert raised.value.code == status
    assert not review.answers


def test_answers_belong_to_one_sample_of_one_set(folder, small_build):
    file = folder / "answers.json"
    review = Review(folder, file, size=3, seed=4)
    review.save(review.items[0], Answer((True,), (False,)))
    assert Review(folder, file).items == review.items
    with pytest.raises(VisAuditError, match="a sample of 3 with seed 4"):
        Review(folder, file, size=4)
    with pytest.raises(VisAuditError, match="another set"):
        Review(small_build[0], file)
