from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0022_pages_of_pinned_notes")]
    operations = [
        migrations.RemoveIndex(
            model_name="event",
            name="pinned_events",
        ),
        migrations.RemoveField(
            model_name="event",
            name="pinned",
        ),
    ]
