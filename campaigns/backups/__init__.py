"""Backing up and restoring a whole server, while it runs.

On SQLite both go through its backup API, which takes the same locks as any reader or writer. No
file is ever swapped under an open connection.
"""

from campaigns.backups.copying import back_up
from campaigns.backups.restoring import Restored, restore

__all__ = ["Restored", "back_up", "restore"]
