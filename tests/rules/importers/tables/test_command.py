import json

import pytest
from django.core.management import execute_from_command_line


@pytest.fixture
def check(tmp_path, capsys):
    def run(text, *options):
        path = tmp_path / "crypt.txt"
        if text is not None:
            path.write_text(text)
        execute_from_command_line(["grindstone", "tables", "check", str(path), *options])
        return capsys.readouterr()

    return run


def test_the_preview_shows_dice_rows_warnings_and_what_is_left_out(check):
    assert check("1-2 2d6 rats\n4 A shade\n\nPage 3").out.splitlines() == [
        "crypt (1d4, 2 rows)",
        "  1-2  2d6 rats  [appearing: 2d6]",
        "    4  A shade",
        "Warning: There is a gap: no row covers 3.",
        "Left out: Line 4, is not part of a table: Page 3",
    ]


def test_json_goes_to_standard_output_and_what_is_left_out_to_standard_error(check):
    printed = check("1-2 2d6 rats\n3 A shade\n\nPage 3", "--json")
    rows = [
        {"low": 1, "high": 2, "text": "2d6 rats", "appearing": "2d6"},
        {"low": 3, "high": 3, "text": "A shade", "appearing": "1"},
    ]
    assert json.loads(printed.out) == [
        {"name": "crypt", "dice": "1d3", "rows": rows, "warnings": []}
    ]
    assert "Page 3" in printed.err


@pytest.mark.parametrize(("text", "reason"), [("Hello", "no table"), (None, "cannot be read")])
def test_a_file_with_no_table_exits_1_with_the_reason(check, capsys, text, reason):
    with pytest.raises(SystemExit, match="1"):
        check(text)
    assert reason in capsys.readouterr().err
