"""Charts on a phone: exploring one, and typing one as an answer, by keyboard."""

from playwright.sync_api import expect

from worked.engine.tools.calculator import reply
from worked.practice import problem


def test_a_reader_steps_through_a_chart_or_chooses_a_cell(reader, site_url, needs, assert_usable):
    needs("ideas/edit-distance.html")
    reader.goto(f"{site_url}ideas/edit-distance.html")
    chart = reader.locator(".chart").first
    chart.get_by_role("button", name="First cell").click()
    chart.get_by_role("button", name="Next").click()
    expect(chart.locator(".entry:visible")).to_have_text(["0", "↑1"])
    chart.locator(".table").press("ArrowRight")
    expect(chart.locator(".chart-working")).to_contain_text("D(1, 1) = 1, the least of:")
    expect(chart.locator(".used")).to_have_count(3)
    expect(chart.locator(".won")).to_have_text(["0"])
    expect(chart.locator(".entry:visible")).to_have_count(25)
    assert_usable(reader)


def test_a_typed_trellis_is_marked_followed_through_and_kept(tab, site_url, assert_usable):
    posed = problem("forward", 2)
    cells = [[float(x) for x in row.split()] for row in posed.parts[0].key.split(";")]
    cells[1][2] *= 3
    tab.goto(f"{site_url}try/practice.html#kind=forward&seed=2")
    grid, total = tab.locator(".ask").nth(0), tab.locator(".ask").nth(1)
    for place, x in enumerate(x for row in cells for x in row):
        grid.locator("input").nth(place).fill(f"{x:.6g}")
    tab.keyboard.press("Enter")
    expect(grid.locator(".reply")).to_contain_text("The first wrong cell is α₃(V)")
    expect(grid.locator("input").nth(5)).to_have_attribute("aria-invalid", "true")
    total.locator("textarea").fill(f"{cells[0][2] + cells[1][2]:.6g}")
    tab.keyboard.press("Enter")
    expect(total).to_have_attribute("data-status", "follows")
    assert_usable(tab)
    tab.reload()
    expect(grid.locator("input").nth(5)).to_have_value(f"{cells[1][2]:.6g}")
    expect(total).to_have_attribute("data-status", "follows")


def test_a_calculator_checks_the_readers_own_table_and_path(tab, site_url, assert_usable):
    tab.goto(f"{site_url}try/edit-distance.html#find=distance&source=at&target=cat&substitute=1")
    expect(tab.locator(".result .chart .entry")).to_have_count(12)
    tab.get_by_text("Check my own working").click()
    table, edits = tab.locator(".ask").nth(0), tab.locator(".ask").nth(1)
    for place, x in enumerate("012311122221"):
        table.locator("input").nth(place).fill(x)
    tab.keyboard.press("Enter")
    expect(table).to_have_attribute("data-status", "right")
    edits.locator("textarea").fill("sub sub ins")
    tab.keyboard.press("Enter")
    expect(edits.locator(".reply")).to_contain_text("number 3")
    tab.reload()
    expect(table.locator("input").last).to_have_value("1")
    expect(edits.locator("textarea")).to_have_value("sub sub ins")
    assert_usable(tab)


def test_long_working_is_all_typeset_even_if_typing_outruns_it(tab, site_url):
    tab.goto(f"{site_url}try/hmm.html#words=fish")
    words = "fish sail home fish sail home fish sail"
    tab.get_by_label("Words", exact=True).fill("")
    tab.get_by_label("Words", exact=True).press_sequentially(words, delay=30)
    expect(tab.locator(".result .chart").first.locator(".entry")).to_have_count(16)
    expect(tab.locator("[aria-busy], .arithmatex")).to_have_count(0)
    posed = reply("hmm", {"words": words})["html"]
    assert tab.locator(".result math").count() == posed.count('class="arithmatex"') > 200
