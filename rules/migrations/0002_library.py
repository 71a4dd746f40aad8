from django.db import migrations

from rules import seed


class Migration(migrations.Migration):
    dependencies = [("rules", "0001_initial")]

    operations = [migrations.RunPython(seed.install, migrations.RunPython.noop)]
