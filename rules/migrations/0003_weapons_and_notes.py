import django.core.validators
from django.db import migrations, models

import rules.fields


class Migration(migrations.Migration):
    dependencies = [
        ("rules", "0002_library"),
    ]

    operations = [
        migrations.AddField(
            model_name="gear",
            name="armor",
            field=models.PositiveSmallIntegerField(
                blank=True,
                default=0,
                help_text="While it is worn or in hand.",
                validators=[
                    django.core.validators.MinValueValidator(0),
                    django.core.validators.MaxValueValidator(99),
                ],
            ),
        ),
        migrations.AddField(
            model_name="gear",
            name="blast",
            field=models.BooleanField(
                default=False, verbose_name="blast: it strikes several targets at once"
            ),
        ),
        migrations.AddField(
            model_name="gear",
            name="damage",
            field=rules.fields.DamageField(
                blank=True,
                default="",
                help_text="For a weapon: d8, or d8+d8 for the higher.",
                max_length=40,
                verbose_name="damage die",
            ),
        ),
        migrations.AddField(
            model_name="row",
            name="note",
            field=models.TextField(
                blank=True,
                default="",
                help_text="Reveal never shows it.",
                max_length=10000,
                verbose_name="GM’s note",
            ),
        ),
        migrations.AlterField(
            model_name="row",
            name="sign",
            field=models.CharField(
                blank=True, help_text="What the party finds on Spoor.", max_length=2000
            ),
        ),
        migrations.AlterField(
            model_name="row",
            name="text",
            field=models.CharField(help_text="Dice in the text are rolled.", max_length=10000),
        ),
    ]
