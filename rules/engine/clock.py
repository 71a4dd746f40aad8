"""Day and hour. A moment is the seconds since the first day began."""

HOUR = 3600
DAY = 24 * HOUR
MORNING = 8 * HOUR


def day(moment: int) -> int:
    return moment // DAY + 1


def time(moment: int) -> str:
    return f"{moment % DAY // HOUR:02}:{moment % HOUR // 60:02}"


def label(moment: int) -> str:
    return f"Day {day(moment)}, {time(moment)}"


def is_night(moment: int, dusk: int, dawn: int) -> bool:
    """`dusk` and `dawn` are hours. If they are the same, there is no night."""
    return (moment // HOUR - dusk) % 24 < (dawn - dusk) % 24


def night_seconds(start: int, end: int, dusk: int, dawn: int) -> int:
    """How much of the time between two moments is night."""
    length = (dawn - dusk) % 24 * HOUR

    def until(moment: int) -> int:
        nights, since_dusk = divmod(moment - dusk * HOUR, DAY)
        return nights * length + min(since_dusk, length)

    return until(end) - until(start)


def morning_after(moment: int, days: int) -> int:
    return (day(moment) - 1 + days) * DAY + MORNING
