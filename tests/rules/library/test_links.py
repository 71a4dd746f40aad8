import pytest

from rules.engine.library import links


@pytest.mark.parametrize(
    ("text", "name", "times"),
    [
        ("[[Gems]]", "Gems", ""),
        ("A box of [[ Rare   gems ]].", "Rare gems", ""),
        ("[[3 x Gems]]", "Gems", "3"),
        ("[[1d4+1 × Gems]]", "Gems", "1d4+1"),
        ("[[Rooms x Doors]]", "Rooms x Doors", ""),
    ],
)
def test_a_link_names_a_table_and_may_say_how_often(text, name, times):
    assert [(link.name, link.times) for link in links.find(text)] == [(name, times)]


@pytest.mark.parametrize("text", ["[Gems]", "[[ ]]", "[[Gems", "[[Ge\nms]]"])
def test_other_brackets_are_words(text):
    assert not list(links.find(text))


@pytest.mark.parametrize("name", ["Gems", "2 x 4 timbers", "Gems [rare]"])
@pytest.mark.parametrize("times", ["", "2d6"])
def test_a_link_to_any_name_finds_its_table(name, times):
    (link,) = links.find(links.write(name, times))
    assert links.key(link.name) == links.key(name)


def test_renaming_keeps_the_count_and_leaves_other_links():
    text = links.renamed("[[2 x gems]] and [[Coins]]", {links.key("Gems"): "Jewels"})
    assert text == "[[2 x Jewels]] and [[Coins]]"


def test_an_accent_is_the_same_however_it_is_encoded():
    assert links.key("E\u0301TE\u0301") == links.key("été")
