"""The kinds of pasted data that a field can declare, as in `Field(..., paste=GRID)`, and their previews.

A preview is `{"sentences": [...]}` or a grid, `{"cells": rows}`. When a cell is edited, the field's text
becomes the cells, with tabs and line breaks between them. A grid may also have:

- `"layout"`: the state of its switches;
- `"is_data": True`, if its cells are the data that were read, and not the text's own. An edit then drops
  the reader's choices about the old text.
"""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from worked.engine.tools.fields import Field, Paste, literals
from worked.engine.tools.work import Work
from worked.errors import InputError, Question
from worked.text.pastes import layout as table_layout
from worked.text.prose import layout as prose_layout

Preview = dict[str, Any]
_PLAIN_LAYOUT = {"first_row": "data", "first_column": "data", "totals": "none"}


def _settings(declared: Mapping[str, Any]) -> list[Field]:
    return [Field(label, name=name, choices=meanings) for name, (label, meanings) in declared.items()]


def _grids(text: str, read: Any, **settings: Any) -> Iterator[Preview]:
    """The ways to show a table or a list: its cells, cut as for a table or as for one list, or its values."""
    from worked.text.pastes.shape import split_table
    from worked.text.pastes.values import is_number

    settings = {name: value for name, value in settings.items() if name in table_layout.SETTINGS}
    values = list(map(str, literals(read))) if hasattr(read, "fractions") else []
    for columns in (True, False):
        with suppress(InputError):
            table = split_table(text, columns=columns, **settings)
            numbers = [cell for row in table.cells for cell in row if is_number(cell)]
            if len(numbers) < len(values):  # such as a product, or observations to be counted
                cells = list(zip(read.labels, values, strict=True)) if read.labels else [values]
                yield {"cells": cells, "is_data": True}
            if table.cells and not any("@" in cell for cell in numbers):  # the readers' form of "3 at 1/4"
                layout = {name: getattr(table.layout, name) or plain for name, plain in _PLAIN_LAYOUT.items()}
                yield {"cells": table.cells, "layout": layout}


def _sentences(text: str, read: Any, **settings: Any) -> Preview:
    """The sentences that were read or, until a question about them is answered, those of every line."""
    from worked.text import Reading, Text

    if not isinstance(read, Text):
        try:
            read = Reading(**settings).read(text)
        except InputError:
            read = Reading(split=settings.get("split", "auto"), format="text").read(text)
    return {"sentences": [" ".join(sentence) for sentence in read.sentences]}


GRID = Paste(_grids, _settings(table_layout.SETTINGS))
"""A table or a list of numbers. Its settings are keywords of the readers in `worked.text.pastes`."""
SENTENCES = Paste(_sentences, _settings(prose_layout.SETTINGS))
"""A corpus. Its settings are keywords of `Reading`."""


def previews(work: Work) -> dict[str, Preview]:
    """What a form shows of each paste, by its field's name."""
    found = {name: preview for name in work.texts if (preview := _preview(work, name))}
    for choice in work.question.choices if work.question else ():
        owner, _, setting = choice.setting.rpartition(".")
        if setting in found.get(owner, {}).get("layout", {}):
            found[owner]["layout"][setting] = None  # its switch is neither on nor off
    return found


def _preview(work: Work, name: str) -> Preview | None:
    """Of several grids, the first that means what the text does, so that an edit changes nothing else."""
    field, text = work.fields[name], work.texts[name]
    if not field.paste or not text.strip() or len(text) > field.box.limit:
        return None
    try:
        shown = field.paste.preview(text, work.read.get(name), **work.settings(name))
        if isinstance(shown, Iterator):
            return next((grid for grid in shown if _reads_back(grid, work, name)), None)
    except InputError:  # the field has a message of its own
        return None
    return shown  # type: ignore[no-any-return]


def _reads_back(grid: Preview, work: Work, name: str) -> bool:
    """Whether the field's reader makes the same of the grid's cells as of the field's text."""
    text, settings = work.texts[name], work.settings(name)
    edited = "\n".join(map("\t".join, grid["cells"]))
    if name not in work.readers or edited == text.strip("\n"):
        return True
    reader = work.readers[name]
    of_text = work.read[name] if name in work.read else _outcome(reader, text, settings)
    of_cells = _outcome(reader, edited, {} if grid.get("is_data") else settings)
    return _data_of(of_cells) == _data_of(of_text)


def _outcome(reader: Callable[..., object], text: str, settings: Mapping[str, Any]) -> object:
    """The data that are read, or the settings that are asked about, or just that there is an error."""
    try:
        return reader(text, **settings)
    except Question as question:
        return {choice.setting for choice in question.choices}
    except InputError:
        return InputError


def _data_of(read: Any) -> object:
    return replace(read, set_aside=()) if hasattr(read, "set_aside") else read
