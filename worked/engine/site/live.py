"""The frame round a part of a page that runs Python in the browser, such as a calculator."""

from worked.engine.site.errors import PageError
from worked.engine.site.forms import calculator_form, calculator_result
from worked.engine.site.markup import relative
from worked.engine.site.page import PageRecord
from worked.engine.site.prose import Html

NEEDS = (
    "runs Python in your browser, which it cannot do here. It needs JavaScript, and a site that is read "
    "from a server, not from a file. <code>worked serve</code> gives you one."
)
STATUS = (
    '<div class="status"><progress hidden aria-label="Loading Python"></progress><p role="status"></p></div>'
)


def frame(page: PageRecord, inside: str, *scripts: str) -> Html:
    """The HTML `inside`, with the scripts that start Python and these others from assets/try/."""
    if not page.may_run_python:
        raise PageError("a calculator, or practice, belongs on a page in try/")
    sources = (relative(f"assets/try/{name}.js", page.url) for name in ("python", *scripts))
    tags = "".join(f'<script defer src="{source}"></script>' for source in sources)
    return Html(f'<div class="tool">{inside}</div>{tags}', block=True, searched=False)


def calculator(page: PageRecord, name: str) -> Html:
    """The form of the calculator of this name, and its example's result."""
    inside = (
        f'<p class="needs">This calculator {NEEDS} Or run the code at the foot of this page.</p>'
        f'{calculator_form(name)}<div class="outcome">{STATUS}{calculator_result(name)}'
        '<button class="glance" type="button" title="Go to the result" hidden></button></div>'
    )
    return frame(page, inside, "preview", "fields", "result", "calculator")
