"""A campaign's file as a GM downloads and uploads it, however long its history."""

import gzip
from dataclasses import dataclass

from django.contrib.auth.models import User

from campaigns.bulk import worker_process
from campaigns.models import Campaign
from campaigns.transfer import exporting, storing, unpacking


@dataclass(frozen=True)
class File:
    content: bytes
    suffix: str
    can_be_imported: bool = True


def download(campaign: Campaign, user: User) -> File:
    return worker_process.run(campaign.is_long, _packed, campaign, user)


def _packed(campaign: Campaign, user: User) -> File:
    text = exporting.export(campaign, user)
    if len(text) <= unpacking.MAX_PLAIN:
        return File(text, "json")
    packed = gzip.compress(text, compresslevel=6, mtime=0)
    fits = len(text) <= unpacking.MAX_UNPACKED and len(packed) <= unpacking.MAX_BYTES
    return File(packed, "json.gz", fits)


def upload(data: bytes, owner: User) -> storing.Imported:
    return worker_process.run(unpacking.is_long(data), storing.receive, data, owner)
