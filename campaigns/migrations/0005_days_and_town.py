import django.core.validators
import django.db.models.deletion
from django.db import migrations, models

import rules.fields


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0004_fights"),
    ]

    operations = [
        migrations.CreateModel(
            name="SessionEnd",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Ware",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("equipment", "Equipment"),
                            ("consumable", "Consumable"),
                            ("treasure", "Treasure"),
                            ("container", "Container"),
                        ],
                        default="equipment",
                        max_length=12,
                    ),
                ),
                (
                    "size",
                    models.PositiveSmallIntegerField(
                        default=1,
                        help_text="In slots. 0 is a trinket.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(20),
                        ],
                    ),
                ),
                (
                    "max_uses",
                    models.PositiveSmallIntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(999),
                        ],
                        verbose_name="uses when full",
                    ),
                ),
                (
                    "capacity",
                    models.PositiveSmallIntegerField(
                        default=0,
                        help_text="The slots that it adds.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(20),
                        ],
                    ),
                ),
                (
                    "value",
                    models.PositiveIntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(1000000000),
                        ],
                    ),
                ),
                ("is_armor", models.BooleanField(default=False, verbose_name="full armor")),
                (
                    "is_sack",
                    models.BooleanField(default=False, verbose_name="a sack, carried in hand"),
                ),
                ("is_ration", models.BooleanField(default=False, verbose_name="a ration")),
                (
                    "burn_minutes",
                    models.PositiveIntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(100000),
                        ],
                        verbose_name="minutes of light",
                    ),
                ),
                (
                    "damage",
                    rules.fields.DamageField(
                        blank=True,
                        default="",
                        help_text="For a weapon: d8, or d8+d8 for the higher.",
                        max_length=40,
                        verbose_name="damage die",
                    ),
                ),
                (
                    "armor",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        default=0,
                        help_text="While it is worn or in hand.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(99),
                        ],
                    ),
                ),
                (
                    "blast",
                    models.BooleanField(
                        default=False, verbose_name="blast: it strikes several targets at once"
                    ),
                ),
                ("in_kit", models.BooleanField(default=False, verbose_name="in the starting kit")),
                (
                    "price",
                    models.PositiveIntegerField(
                        blank=True,
                        default=0,
                        help_text="In coins. At 0, it is not sold.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(1000000000),
                        ],
                    ),
                ),
                ("archived", models.BooleanField(default=False)),
            ],
            options={
                "verbose_name": "line of a campaign’s gear list",
                "verbose_name_plural": "lines of campaigns’ gear lists",
                "ordering": ["id"],
                "abstract": False,
            },
        ),
        migrations.AddField(
            model_name="campaign",
            name="clock",
            field=models.BigIntegerField(default=28800),
        ),
        migrations.AddField(
            model_name="campaign",
            name="dawn",
            field=models.PositiveSmallIntegerField(
                default=6,
                validators=[
                    django.core.validators.MinValueValidator(0),
                    django.core.validators.MaxValueValidator(23),
                ],
                verbose_name="night ends at",
            ),
        ),
        migrations.AddField(
            model_name="campaign",
            name="days_in_town",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="campaign",
            name="dusk",
            field=models.PositiveSmallIntegerField(
                default=18,
                validators=[
                    django.core.validators.MinValueValidator(0),
                    django.core.validators.MaxValueValidator(23),
                ],
                verbose_name="night falls at",
            ),
        ),
        migrations.AddField(
            model_name="campaign",
            name="owed",
            field=models.PositiveIntegerField(
                default=0,
                validators=[
                    django.core.validators.MinValueValidator(0),
                    django.core.validators.MaxValueValidator(1000000000),
                ],
            ),
        ),
        migrations.AddField(
            model_name="campaign",
            name="purse",
            field=models.PositiveIntegerField(
                default=0,
                validators=[
                    django.core.validators.MinValueValidator(0),
                    django.core.validators.MaxValueValidator(1000000000),
                ],
            ),
        ),
        migrations.AddField(
            model_name="campaign",
            name="upkeep",
            field=models.PositiveSmallIntegerField(
                default=1,
                validators=[
                    django.core.validators.MinValueValidator(0),
                    django.core.validators.MaxValueValidator(9999),
                ],
                verbose_name="upkeep a day, for each",
            ),
        ),
        migrations.AddField(
            model_name="character",
            name="fed_day",
            field=models.PositiveIntegerField(default=0, verbose_name="the day of their last meal"),
        ),
        migrations.AddField(
            model_name="character",
            name="role",
            field=models.CharField(
                choices=[
                    ("hero", "Adventurer"),
                    ("hireling", "Hireling"),
                    ("beast", "Beast or cart"),
                ],
                default="hero",
                max_length=8,
            ),
        ),
        migrations.AddField(
            model_name="character",
            name="run_by",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="campaigns.character",
            ),
        ),
        migrations.AddField(
            model_name="character",
            name="wage",
            field=models.PositiveSmallIntegerField(
                default=0,
                validators=[
                    django.core.validators.MinValueValidator(0),
                    django.core.validators.MaxValueValidator(9999),
                ],
                verbose_name="wage a day",
            ),
        ),
        migrations.AddField(
            model_name="event",
            name="pinned",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="timer",
            name="is_light",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="timer",
            name="paused",
            field=models.BooleanField(default=False),
        ),
        migrations.AddIndex(
            model_name="event",
            index=models.Index(
                condition=models.Q(("pinned", True)), fields=["entry"], name="pinned_events"
            ),
        ),
        migrations.AddField(
            model_name="sessionend",
            name="entry",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="%(class)ss",
                to="campaigns.entry",
            ),
        ),
        migrations.AddField(
            model_name="ware",
            name="campaign",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="%(class)ss",
                to="campaigns.campaign",
            ),
        ),
    ]
