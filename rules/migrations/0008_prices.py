import django.core.validators
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("rules", "0007_fight_rules"),
    ]

    operations = [
        migrations.AddField(
            model_name="gear",
            name="price",
            field=models.PositiveIntegerField(
                blank=True,
                default=0,
                help_text="In coins. At 0, it is not sold.",
                validators=[
                    django.core.validators.MinValueValidator(0),
                    django.core.validators.MaxValueValidator(1000000000),
                ],
            ),
        ),
    ]
