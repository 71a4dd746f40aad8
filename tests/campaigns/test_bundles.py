import os

import pytest
from django.contrib.staticfiles import finders

from campaigns.site.bundles import BundleFinder


@pytest.fixture
def scripts(settings, tmp_path):
    """The folder of a bundle of our own making."""
    settings.ASSETS_DIR = settings.DATA_DIR = tmp_path
    for folder in ("css/base", "js/table"):
        (tmp_path / "static" / folder).mkdir(parents=True)
    return tmp_path / "static" / "js" / "table"


def built(name="js/table.js"):
    return dict(BundleFinder().list([]))[name].open(name).read().decode()


def test_a_bundle_is_its_files_in_the_order_of_their_names_without_comment_lines(scripts):
    (scripts / "20-b.js").write_text('/** Two\n * lines. */\nlet b = "http://é"; // Stays.\n')
    (scripts / "10-a.js").write_text("// Goes.\nlet a = 2 /* stays */ * 3;\n  /* Goes. */\n")
    assert built() == 'let a = 2 /* stays */ * 3;\nlet b = "http://é"; // Stays.\n'


def test_a_file_with_no_last_line_end_does_not_swallow_the_next_ones_first_line(scripts):
    (scripts / "10-a.js").write_text("let a;\n// The end.")
    (scripts / "20-b.js").write_text("let b;\n")
    assert built().split() == ["let", "a;", "let", "b;"]


def test_what_an_editor_or_finder_leaves_in_the_folder_is_no_part_of_it(scripts):
    (scripts / "10-a.js").write_text("let a;\n")
    (scripts / "10-a.js~").write_text("let old;\n")
    for name in (".DS_Store", "._10-a.js"):
        (scripts / name).write_bytes(b"\0\xff")
    assert built() == "let a;\n"


def test_a_bundle_is_written_again_only_when_a_file_has_changed(scripts, tmp_path):
    (scripts / "10-a.js").write_text("let a;\n")
    built()
    os.utime(bundle := tmp_path / "bundles" / "js" / "table.js", (0, 0))
    built()
    assert bundle.stat().st_mtime == 0
    (scripts / "10-a.js").write_text("let b;\n")
    assert built() == "let b;\n"


def test_django_finds_the_bundles_and_nothing_else_through_them():
    assert finders.find("css/base.css").endswith("bundles/css/base.css")
    assert len(finders.find("js/table.js", find_all=True)) == 1
    assert BundleFinder().find("css/gm.css") == []
