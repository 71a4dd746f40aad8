import pytest

from campaigns.models import Page
from rules.engine.world import writing
from tests.campaigns.pages.helpers import edit, editor, write


@pytest.mark.parametrize(
    "secret",
    [
        "> [!secret]\n> X",
        ">[!SECRET]- X\n> X\n>\n> X",
        "> [!secret]\r\n> X\r\nX lazily",
        "- > [!secret] X\n  > X",
        "> > [!secret]\n> > X",
        "[!secret] X",
        "> [!gm] X",
        "%% X\n\nX %%",
        "<!-- X -->",
        "> [!secret]\n> X %% X %%\n> X",
    ],
)
def test_a_secret_leaves_no_trace_however_it_is_written(secret):
    assert writing.public(f"Before\n\n{secret}\n\nAfter") == "Before\n\nAfter"


def everything(phone):
    return "".join(map(phone.text, ("home", "journal", "pages"))) + phone.text("search", q="a")


def test_a_revealed_page_comes_up_in_the_feed_and_hiding_it_takes_its_title_back(cast, table):
    page = write(table, "A seal", "Wax.")
    assert cast.isolde.get("page", page).status_code == 404
    table.do("reveal-page", page)
    assert cast.isolde.url("page", page) in cast.isolde.text("home")
    assert "Revealed: A seal." in table.text("recap", first="")
    table.do("hide-page", page)
    assert "A seal" not in everything(cast.isolde) + table.get("recap").context["text"]
    table.undo()
    assert "Wax." in cast.isolde.text("page", page)


def test_a_page_for_chosen_players_reaches_only_them_and_their_next_character(cast, table):
    page, tam, watcher = write(table, "A seal"), table.join("Tam"), table.join()
    table.do("reveal-page", page, readers=[table.character("Isolde").pk])
    assert "Revealed to you: A seal." in cast.isolde.text("home")
    assert "A seal" not in everything(tam) + everything(watcher)
    table.do("death", table.character("Isolde"))
    cast.isolde.do("roll-successor")
    assert "A seal" in cast.isolde.text("pages")


def test_a_link_to_a_hidden_page_reads_as_one_to_no_page(cast, table):
    page = write(table, "Letter", "Ask [[Odo]].")
    table.do("reveal-page", page)

    def article():
        return cast.isolde.text("page", page).partition("<article")[2].partition("</article")[0]

    before, odo = article(), write(table, "Odo", "[[Letter]]")
    edit(table, odo, name="Odo the lich")
    assert (article(), "<a" in before) == (before, False)
    assert "lich" not in editor(table, page)["text"].value()
    table.do("reveal-page", odo)
    assert article().count(cast.isolde.url("page", odo)) == 2


def test_a_word_in_a_secret_block_finds_nothing_and_links_nothing(cast, table):
    odo, page = write(table, "Odo"), write(table, "Letter", "Hello.\n\n> [!secret]\n> lich [[Odo]]")
    table.do("reveal-page", page), table.do("reveal-page", odo)
    found = [cast.isolde.get("search", q=word).context["pages"] for word in ("hello", "lich")]
    assert list(map(len, found)) == [1, 0]
    assert cast.isolde.get("page", odo).context["reading"].backlinks == ()
    as_player = table.get("page-as-player", page).context["reading"]
    assert as_player == cast.isolde.get("page", page).context["reading"]


def test_a_players_page_is_theirs_and_the_gms_until_they_share_it(cast, table):
    page, tam = write(cast.isolde, "Diary", "I took it."), table.join("Tam")
    assert "I took it." in table.text("page", page)
    assert "Diary" not in everything(tam)
    edit(cast.isolde, page, shared="on")
    edit(tam, page, text="I took it.\nI saw.")
    assert (page.text, tam.post("remove-page", page).status_code) == ("I took it.\nI saw.", 403)
    cast.isolde.do("remove-page", page)
    assert Page.objects.get().archived


def test_a_player_cannot_edit_a_gms_page_or_lose_a_gms_secret_in_their_own(cast, table):
    table.do("reveal-page", handout := write(table, "Handout"))
    assert cast.isolde.post("edit-page", handout).status_code == 404
    page = write(cast.isolde, "Diary", "One.")
    edit(table, page, text="One.\n\n> [!secret]\n> She is wrong.")
    assert editor(cast.isolde, page)["text"].value() == "One."
    edit(cast.isolde, page, text="```\nTwo.")
    assert "She is wrong." in page.text
    assert "wrong" not in cast.isolde.text("page", page)
