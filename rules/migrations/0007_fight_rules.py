import django.core.validators
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("rules", "0006_first_shipped"),
    ]

    operations = [
        migrations.AddField(
            model_name="ruleset",
            name="armor_cap",
            field=models.PositiveSmallIntegerField(
                default=3,
                help_text="For creatures too.",
                validators=[
                    django.core.validators.MinValueValidator(0),
                    django.core.validators.MaxValueValidator(99),
                ],
                verbose_name="Armor, at most",
            ),
        ),
        migrations.AddField(
            model_name="ruleset",
            name="every_attack_counts",
            field=models.BooleanField(
                default=False,
                help_text="Otherwise only the highest of a round’s attacks on one target does.",
                verbose_name="Every attack counts",
            ),
        ),
        migrations.AddField(
            model_name="ruleset",
            name="hirelings_count",
            field=models.BooleanField(
                default=True,
                help_text="The pool can pick them, and their load counts toward base friction.",
                verbose_name="Hirelings count as adventurers",
            ),
        ),
    ]
