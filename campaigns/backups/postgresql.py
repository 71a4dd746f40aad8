"""Copies of a PostgreSQL database: by `pg_dump` where one fits, and otherwise without it."""

import hashlib
import os
import re
import shutil
import subprocess
from pathlib import Path
from tempfile import TemporaryFile
from zipfile import ZIP_DEFLATED, ZipFile

from django.db import connection
from django.utils.text import slugify

from campaigns import transfer
from campaigns.models import Campaign
from rules.engine.errors import Refusal

# These lines hold a random key, and would make every dump differ from the last.
_VARYING = (b"\\restrict ", b"\\unrestrict ")


def why_no_dump() -> str:
    """Empty if `pg_dump` can be used."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_backend_pid()")
        (process,) = cursor.fetchone()
    server = connection.connection.info
    if process != server.backend_pid:
        # It would leave an empty search path on a connection that the pooler then gives to us.
        return "pg_dump cannot be used through a connection pooler."
    needed = server.server_version // 10_000
    if not (shutil.which("pg_dump") and shutil.which("pg_restore")):
        return f"pg_dump {needed} or newer is not installed."
    said = subprocess.run(["pg_dump", "--version"], capture_output=True, text=True).stdout
    found = re.search(r"\d+", said)
    if not found or int(found[0]) < needed:
        return f"The pg_dump that is installed is older than the database, which needs {needed}."
    return ""


def dump(target: Path) -> str:
    """Dump, and check the dump by reading all of it back. Returns a digest of its contents."""
    # Loaded late: a server on SQLite would keep the driver's 10 MB for nothing.
    from psycopg.conninfo import make_conninfo

    database = connection.settings_dict
    given = {"host": database["HOST"], "port": database["PORT"], "user": database["USER"]}
    for name, value in database["OPTIONS"].items():
        if name.startswith(("ssl", "host", "service", "passfile", "connect_timeout")):
            given[name] = value
    address = make_conninfo(dbname=database["NAME"], **{k: v for k, v in given.items() if v})
    password = {"PGPASSWORD": database["PASSWORD"]} if database["PASSWORD"] else {}
    options = ["--format=custom", "--no-password", f"--file={target}", f"--dbname={address}"]
    _digest_of_output(["pg_dump", *options], password)
    return _digest_of_output(["pg_restore", "--file=-", str(target)], {})


def _digest_of_output(command: list[str], variables: dict[str, str]) -> str:
    digest, environment = hashlib.sha256(), os.environ | variables
    with TemporaryFile("w+") as errors:
        with subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=errors, env=environment
        ) as program:
            for line in program.stdout or ():
                if not line.startswith(_VARYING):
                    digest.update(line)
        if program.returncode:
            errors.seek(0)
            raise Refusal(" ".join(errors.read().split()) or f"{command[0]} was stopped.")
    return digest.hexdigest()


def export_campaigns(target: Path) -> str:
    """A zip file of each campaign's export. Returns a digest of its contents."""
    digest = hashlib.sha256()
    with ZipFile(target, "w", ZIP_DEFLATED) as archive:
        for campaign in Campaign.objects.in_play().select_related("owner").order_by("pk"):
            file = transfer.download(campaign, campaign.owner)
            name = f"{campaign.pk}-{slugify(campaign.name)[:50]}.{file.suffix}"
            archive.writestr(name, file.content)
            digest.update(file.content)
    with ZipFile(target) as archive:
        if damaged := archive.testzip():
            raise Refusal(f"The copy of {damaged} did not read back as it was written.")
    return digest.hexdigest()


def copy_rows(target: Path) -> None:
    """Every row, as a script for `psql`. Unlike an export, this can read an older schema."""
    tables = [connection.ops.quote_name(name) for name in connection.introspection.table_names()]
    with target.open("wb") as file, connection.cursor() as cursor:
        cursor.execute(f"LOCK {', '.join(tables)} IN SHARE MODE")
        file.write(f"SET client_encoding = UTF8;\nBEGIN;\nTRUNCATE {', '.join(tables)};\n".encode())
        for table in tables:
            described = connection.introspection.get_table_description(cursor, table.strip('"'))
            columns = ", ".join(connection.ops.quote_name(each.name) for each in described)
            file.write(f"COPY {table} ({columns}) FROM stdin;\n".encode())
            with cursor.copy(f"COPY {table} ({columns}) TO STDOUT") as rows:
                file.writelines(rows)
            file.write(b"\\.\n")
        # A sequence's name can differ between two databases, so it is found by its column.
        for table in tables:
            for each in connection.introspection.get_sequences(cursor, table.strip('"')):
                sequence = f"pg_get_serial_sequence('{table}', '{each['column']}')"
                file.write(f"SELECT setval({sequence}, max({each['column']})) ".encode())
                file.write(f"FROM {table};\n".encode())
        file.write(b"COMMIT;\n")
