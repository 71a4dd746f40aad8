from campaigns.access import CampaignView
from campaigns.views.gm.library import environments, overview, table_import, tables

ROUTES: list[tuple[str, CampaignView, str]] = [
    ("tables/", overview.show, "tables"),
    ("tables/import/", table_import.preview, "import-tables"),
    ("tables/new/", tables.add, "add-table"),
    ("tables/<int:table_id>/", tables.show, "table"),
    ("tables/<int:table_id>/edit/", tables.edit, "edit-table"),
    ("tables/<int:table_id>/roll/", tables.roll, "roll-table"),
    ("tables/<int:table_id>/use/", table_import.use, "use-table"),
    ("tables/<int:table_id>/copy/", tables.copy, "copy-table"),
    ("tables/<int:table_id>/delete/", tables.delete, "delete-table"),
    ("tables/<int:table_id>/csv/", tables.as_csv, "table-csv"),
    ("tables/<int:table_id>/markdown/", tables.as_markdown, "table-markdown"),
    ("environments/new/", environments.edit, "add-environment"),
    ("environments/<int:environment_id>/edit/", environments.edit, "edit-environment"),
    ("environments/<int:environment_id>/copy/", environments.copy, "copy-environment"),
    ("environments/<int:environment_id>/delete/", environments.delete, "delete-environment"),
    ("grind-orders/new/", environments.edit_order, "add-order"),
    ("grind-orders/<int:order_id>/edit/", environments.edit_order, "edit-order"),
    ("grind-orders/<int:order_id>/copy/", environments.copy_order, "copy-order"),
    ("grind-orders/<int:order_id>/delete/", environments.delete_order, "delete-order"),
]
