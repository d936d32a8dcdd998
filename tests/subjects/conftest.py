import json

import pytest

from worked.__main__ import main


@pytest.fixture
def worked(capsys):
    def run(*words):
        status = main([*words, "--json"])
        out, err = capsys.readouterr()
        return err if status == 2 else json.loads(out)

    return run
