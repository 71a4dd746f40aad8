from django.db import migrations

from rules import library


class Migration(migrations.Migration):
    dependencies = [("rules", "0001_initial")]

    operations = [migrations.RunPython(library.install, migrations.RunPython.noop)]
