from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

TYPES = {
    "json": "application/json",
    "gz": "application/gzip",
    "zip": "application/zip",
    "md": "text/markdown; charset=utf-8",
    "csv": "text/csv; charset=utf-8",
}


def file_stem(name: str) -> str:
    return slugify(name, allow_unicode=True)[:50].strip("-_") or "grindstone"


def download(content: bytes, name: str, ending: str) -> HttpResponse:
    """`name` is a user's text. `ending` is ours, such as "-ledger.csv"."""
    disposition = content_disposition_header(True, file_stem(name) + ending) or ""
    content_type = TYPES[ending.rpartition(".")[2]]
    return HttpResponse(content, content_type, headers={"Content-Disposition": disposition})
