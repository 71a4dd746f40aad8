from campaigns.access import VisitView
from campaigns.views.gm.takeaway import downloads

ROUTES: list[tuple[str, VisitView, str]] = [
    ("export/", downloads.export, "export"),
    ("journal/recap/", downloads.recap, "recap"),
    ("journal/recap/markdown/", downloads.recap_file, "recap-file"),
    ("journal/rolls/csv/", downloads.pool_history, "rolls-csv"),
    ("crews/<int:crew_id>/csv/", downloads.ledger, "ledger-csv"),
]
