import pytest
from selenium.webdriver import Keys
from selenium.webdriver.support.ui import Select

from apigym.envs.history import Turn
from apigym.experiments.report import write_page
from browser import CHROMIUM, DRIVER, chromium, open_page, requested, wait
from hosts import require
from made_runs import ended, make_run, submission, task

pytestmark = pytest.mark.slow

# The address is relative, so even a page that did load it would ask only for a file beside itself.
MARKUP = '</script></pre><img src="missing.png" onerror="document.title=1"><b id="planted">$\\bad$ {{ 7 * 7 }} 漢'


@pytest.fixture(scope="module")
def driver():
    require(CHROMIUM and DRIVER, "needs Chromium and its driver: apt-get install chromium chromium-driver")
    with chromium() as driver:
        yield driver


@pytest.fixture(scope="module")
def page(tmp_path_factory):
    """Enough episodes to need more than one pack of transcripts."""

    def play(arm, number, _):
        label = "Pass" if arm.name == "search" and number % 2 else "WrongParam" if number % 10 == 0 else "WrongLogic"
        search = Turn(action="{}", tool="search", arguments={"query": f"find {number}", "k": 5}, observation="[1] kit")
        return ended(label, hit=number < 7, turns=[search, submission(label, f"{arm.name} = {number}")])

    tasks = [task(number, origin="written" if number < 100 else "mined") for number in range(120)]
    arms = [{"name": "bare", "knowledge": "none"}, {"name": "search", "agent": "react"}]
    return write_page(make_run(tmp_path_factory.mktemp("run"), play, arms, tasks))


def find(driver, selector):
    return driver.find_element("css selector", selector)


def shown(driver, episode):
    wait(driver, f"document.getElementById('episode').dataset.episode === '{episode}'")
    return find(driver, "#episode").text


def assert_quiet(driver, page):
    assert [url for url in requested(driver) if not url.startswith(page.as_uri())] == []
    assert driver.get_log("browser") == []


def test_a_reader_filters_by_label_and_reads_an_episode(driver, page):
    open_page(driver, page)
    assert find(driver, "#count").text == "1 to 50 of 240"
    Select(find(driver, "#outcome")).select_by_visible_text("WrongParam")
    Select(find(driver, "#arm")).select_by_visible_text("search")
    assert find(driver, "#count").text == "1 to 12 of 12"
    find(driver, "#list button:last-child").click()
    text = shown(driver, 221)
    assert all(part in text for part in ("t110", "It ended as WrongParam.", "1. search", "find 110", "[1] kit"))
    answer, reference = find(driver, "#answer pre"), find(driver, "#reference pre")
    assert (answer.text, reference.text) == ("search = 110", "result = 110")
    assert answer.location["y"] == reference.location["y"]
    find(driver, ".others button").click()
    assert "bare = 110" in shown(driver, 220)
    assert_quiet(driver, page)


def test_search_pages_keys_and_links(driver, page):
    open_page(driver, page, "#episode-149")
    assert "search = 74" in shown(driver, 149) and find(driver, "#count").text == "101 to 150 of 240"
    find(driver, "#list button:last-child").send_keys(Keys.ARROW_DOWN)
    assert "bare = 75" in shown(driver, 150) and driver.current_url.endswith("#episode-150")
    find(driver, "#next").click()
    assert find(driver, "#count").text == "201 to 240 of 240" and not find(driver, "#next").is_enabled()
    find(driver, "#query").send_keys("API_99 bare")
    assert "t99" in shown(driver, 198) and find(driver, "#count").text == "1 to 1 of 1"
    Select(find(driver, "#flag")).select_by_visible_text("target found")
    assert shown(driver, "") == "No episode matches."


def test_a_count_leads_to_its_episodes_within_its_group(driver, page):
    open_page(driver, page)
    assert find(driver, "#results [data-group=written] svg").is_displayed()
    find(driver, "nav [data-group=mined]").click()
    assert not find(driver, "#results [data-group=written]").is_displayed()
    count = find(driver, "[data-group=mined] a[data-arm=bare][data-outcome=WrongLogic]")
    assert count.text == "18"
    count.click()
    assert find(driver, "#count").text == "1 to 18 of 18"


def test_a_narrow_window_does_not_scroll_sideways(driver, page):
    driver.set_window_size(500, 800)
    open_page(driver, page)
    overflow = driver.execute_script("return document.documentElement.scrollWidth - innerWidth")
    driver.set_window_size(1300, 950)
    assert overflow <= 0


def test_text_stays_text(driver, tmp_path):
    turns = [Turn(action=MARKUP, tool=MARKUP, observation=MARKUP + "x" * 100_000 + "the end", error="IFN")]
    fields = {"evidence": MARKUP, "prompt": MARKUP, "replies": [MARKUP + "\ud800"], "hits": [MARKUP]}
    episodes = [ended("WrongLogic", turns=[*turns, submission("WrongLogic", f"x = '{MARKUP}'")], **fields)]
    episodes.append(ended("agent_error", **fields))
    tasks = [task(0, id=MARKUP, description=MARKUP), task(1)]
    arms = [{"name": MARKUP, "model": MARKUP, "agent": "react"}]
    page = write_page(make_run(tmp_path, lambda arm, number, _: episodes[number], arms, tasks, suite=MARKUP))
    open_page(driver, page)
    assert find(driver, "#answer pre").text == f"x = '{MARKUP}'"
    assert all(MARKUP in find(driver, place).text for place in ("h1", ".evidence", "[data-table=unlabelled]", "#list"))
    observation = find(driver, ".observation").text
    assert "characters are left out" in observation and observation.endswith("the end")
    assert driver.find_elements("css selector", "img, #planted") == [] and MARKUP in driver.title
    assert_quiet(driver, page)


@pytest.mark.parametrize(("outcome", "count"), [(None, "No episodes"), ("error", "1 to 12 of 12")])
def test_a_run_with_nothing_scored_still_opens(driver, tmp_path, outcome, count):
    page = write_page(make_run(tmp_path, lambda *_: outcome))
    open_page(driver, page)
    assert find(driver, "#count").text == count and find(driver, ".warnings").is_displayed()
    assert_quiet(driver, page)


def test_an_episode_shows_what_is_particular_to_its_kind(driver, tmp_path):
    pair = {"legacy": "result = old()", "change": "moved"}
    tasks = [
        task(0, kind="correction", pair=pair),
        task(1, kind="choice", pair=pair, options=["result = 1", "result = old()"]),
        task(2, observe=None, test="assert result"),
    ]
    open_page(driver, page := write_page(make_run(tmp_path, lambda *_: "Pass", tasks=tasks)))
    for number, parts in enumerate([("Legacy code", "old()", "moved"), ("A. result", "B. result"), ("hidden test",)]):
        find(driver, f"#list button:nth-child({number + 1})").click()
        assert all(part.lower() in shown(driver, number).lower() for part in parts)
    assert_quiet(driver, page)
