from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("rules", "0004_bestiary")]

    operations = [
        migrations.CreateModel(
            name="Shipped",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("model", models.CharField(max_length=40)),
                ("key", models.CharField(max_length=120)),
                ("row_id", models.BigIntegerField(null=True)),
                ("fingerprint", models.JSONField(null=True)),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("model", "key"), name="shipped_once")
                ],
            },
        ),
    ]
