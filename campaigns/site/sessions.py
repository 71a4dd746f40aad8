from django.contrib.sessions.backends import db


class SessionStore(db.SessionStore):
    def flush(self) -> None:
        """Seats are the browser's and not the account's, so they outlast any end of a sign-in."""
        seats = self.get("seats")
        super().flush()
        if seats:
            self["seats"] = seats
