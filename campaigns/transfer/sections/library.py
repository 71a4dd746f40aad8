"""The tables and environments that the campaign uses."""

from campaigns.transfer.sections.base import Section
from rules.models import Environment, GrindOrder, Row, Table

TABLES = Section("tables", Table, "id name dice", left_out="owner")
ROWS = Section(
    "table_rows", Row, "table low high text appearing sign note", left_out="id", check=Row.clean
)
GRIND_ORDERS = Section("grind_orders", GrindOrder, "id name conditions", left_out="owner")
ENVIRONMENTS = Section(
    "environments", Environment, "id name events encounters grind_order", left_out="owner"
)
LIBRARY = (TABLES, ROWS, GRIND_ORDERS, ENVIRONMENTS)
