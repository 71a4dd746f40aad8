import zipfile
from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from campaigns.models import Page, Picture
from rules.engine.world import writing
from rules.importers.world import uploads
from tests.campaigns.pages.helpers import write
from tests.pictures import image

VAULT = {
    "Vault/.obsidian/app.json": "{}",
    "Vault/People/Odo.md": "\ufeff---\r\ntags:\r\n  - people\r\nreal: lich\r\n---\r\n"
    "![[seal.png|300]]",
    "Vault/Inn.md": "Ask [[People/Odo#Price|him]], or [Odo](People/Odo.md). "
    "![A seal](art/seal.png)",
    "Vault/art/seal.png": image(),
    "Vault/art/spare.png": image("blue"),
    "Vault/Old.md": "caf\xe9".encode("latin-1"),
    "Vault/map.pdf": "%PDF",
}


def zipped(files):
    with zipfile.ZipFile(file := BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file.getvalue()


def sent(data, name="vault.zip"):
    return {"book": SimpleUploadedFile(name, data)}


def pages(table):
    return list(Page.objects.filter(campaign=table.pk, archived=False).values_list("name", "tags"))


def test_a_preview_names_what_is_left_out_and_stores_nothing(table):
    book = table.post("import-pages", **sent(zipped(VAULT))).context["book"]
    left_out = [each.partition(":")[0] for each in book.left_out]
    assert left_out == ["Vault/Old.md", "Vault/art/spare.png", "Vault/map.pdf"]
    assert (Page.objects.count(), Picture.objects.count()) == (0, 0)


def test_a_vault_keeps_its_links_pictures_and_tags_and_is_one_undo(table):
    table.do("import-pages", confirmed="on", **sent(zipped(VAULT)))
    odo, inn = Page.objects.all()
    seal = Picture.objects.get().name
    assert pages(table) == [("Odo", "people"), ("Inn", "")]
    assert inn.text == f"Ask [[Odo#Price|him]], or [[Odo|Odo]]. ![[{seal}|A seal]]"
    assert table.text("page", inn).count(f'href="{table.url("page", odo)}"') == 2
    assert ("lich" in odo.text, writing.public(odo.text)) == (True, f"![[{seal}|300]]")
    table.refused("here already", "import-pages", confirmed="on", **sent(zipped(VAULT)))
    table.undo()
    assert pages(table) == []


def test_an_export_reads_back_as_the_same_pages(cast, table):
    table.do("import-pages", confirmed="on", **sent(zipped(VAULT)))
    write(table, "../Who? A: “B”", "---\nx: y\n---", tags="a b, c")
    write(table, "Inn", "[[../Who? A: “B”]]")
    cast.rival.do("import-pages", confirmed="on", **sent(table.get("export-pages").content))
    assert pages(cast.rival) == pages(table)
    texts = list(Page.objects.values_list("text", flat=True))
    assert (texts[6:], cast.rival.campaign.pictures.count()) == (texts[2:4], 1)


def test_a_namesake_is_kept_beside_the_old_page_unless_the_gm_replaces_it(table):
    write(table, "Inn", "Old.")
    table.do("import-pages", confirmed="on", replace="on", **sent(b"New.", "inn.md"))
    table.do("import-pages", confirmed="on", **sent(b"Newer.", "Inn.md"))
    assert [each.text for each in Page.objects.all()] == ["New.", "Newer."]


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (zipped(VAULT)[:-30], "damaged"),
        (zipped({"a.pdf": "x"}), "no Markdown"),
        (zipped({"a.md": "x" * 100_001}), "more than 100,000"),
        (zipped({"a.md": "x" * 2**20}), "Unpacked"),
    ],
    ids=range(4),
)
def test_a_bad_upload_is_refused_with_the_cause(table, monkeypatch, data, reason):
    monkeypatch.setattr(uploads, "MAX_UNPACKED", 500_000)
    table.refused(reason, "import-pages", confirmed="on", **sent(data))
