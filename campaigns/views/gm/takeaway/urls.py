from campaigns.access import VisitView

ROUTES: list[tuple[str, VisitView, str]] = []
