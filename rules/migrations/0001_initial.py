import django.core.validators
import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import rules.fields
import rules.models.tables


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="CrewRuleset",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=100)),
                (
                    "minor",
                    models.PositiveSmallIntegerField(
                        default=1,
                        help_text="Routine work that hardly anyone saw.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(20),
                        ],
                        verbose_name="Friction from a Minor Score",
                    ),
                ),
                (
                    "noticeable",
                    models.PositiveSmallIntegerField(
                        default=2,
                        help_text="Risk or harm enough to draw someone’s eye.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(20),
                        ],
                        verbose_name="Friction from a Noticeable Score",
                    ),
                ),
                (
                    "major",
                    models.PositiveSmallIntegerField(
                        default=3,
                        help_text="High stakes, many fronts, and an ending in public.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(20),
                        ],
                        verbose_name="Friction from a Major Score",
                    ),
                ),
                (
                    "catastrophic",
                    models.PositiveSmallIntegerField(
                        default=4,
                        help_text="Bystanders, politics or machinery came to grief.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(20),
                        ],
                        verbose_name="Friction from a Catastrophic Score",
                    ),
                ),
                (
                    "actions_each",
                    models.PositiveSmallIntegerField(
                        default=2,
                        help_text="Going past it is shown, never blocked.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(6),
                        ],
                        verbose_name="Downtime actions each",
                    ),
                ),
                (
                    "remainder_clears_early",
                    models.BooleanField(
                        default=False,
                        help_text="Otherwise it lasts through that Score, and can be burned.",
                        verbose_name="Left-over Friction clears as a Score starts",
                    ),
                ),
                (
                    "roll_without_tier",
                    models.BooleanField(
                        default=False,
                        help_text="Gentler on small crews.",
                        verbose_name="Leave Tier out of the Friction Roll",
                    ),
                ),
                (
                    "roll_before_settling",
                    models.BooleanField(
                        default=False,
                        help_text="Friction that Tier absorbs still adds dice.",
                        verbose_name="Count the Friction Roll’s dice before settling",
                    ),
                ),
                (
                    "burn_per_entropy",
                    models.PositiveSmallIntegerField(
                        default=2,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(20),
                        ],
                        verbose_name="Friction burned to vent 1 Entropy",
                    ),
                ),
                (
                    "strain_above",
                    models.PositiveSmallIntegerField(
                        default=6,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(20),
                        ],
                        verbose_name="Friction above this is serious strain",
                    ),
                ),
                (
                    "collapse_at",
                    models.PositiveSmallIntegerField(
                        default=4,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(20),
                        ],
                        verbose_name="Entropy at which the crew collapses",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="EntropyLevel",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "level",
                    models.PositiveSmallIntegerField(
                        help_text="The text applies from this Entropy up to the next text’s.",
                        unique=True,
                    ),
                ),
                ("text", models.CharField(max_length=300)),
            ],
            options={
                "verbose_name": "Entropy text",
                "ordering": ["level"],
            },
        ),
        migrations.CreateModel(
            name="Gear",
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
                ("in_kit", models.BooleanField(default=False, verbose_name="in the starting kit")),
            ],
            options={
                "verbose_name_plural": "gear list",
                "ordering": ["name", "id"],
            },
        ),
        migrations.CreateModel(
            name="Operation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "name",
                    models.CharField(max_length=40, unique=True, verbose_name="operation type"),
                ),
                ("boon", models.TextField(max_length=500)),
                ("neutral", models.TextField(max_length=500)),
                ("annoyance", models.TextField(max_length=500)),
                ("impairing", models.TextField(max_length=500)),
                (
                    "mission_critical",
                    models.TextField(max_length=500, verbose_name="Mission Critical"),
                ),
            ],
            options={
                "verbose_name": "operation type",
                "verbose_name_plural": "Friction Events table",
                "ordering": ["name"],
            },
        ),
        migrations.CreateModel(
            name="Ruleset",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=100)),
                (
                    "draft",
                    models.CharField(
                        choices=[("jewelsea", "Jewelsea"), ("fear_the_dark", "Fear the Dark")],
                        max_length=20,
                    ),
                ),
                (
                    "ones_never_match",
                    models.BooleanField(
                        default=False,
                        help_text="No Respite: a pair of 1s leaves the pool as is.",
                        verbose_name="1s never match",
                    ),
                ),
                (
                    "extras_past_needed",
                    models.BooleanField(
                        default=False,
                        help_text="With a 1 showing, three of a face bring no extra.",
                        verbose_name="Extras count past the number needed",
                    ),
                ),
                (
                    "extras_roll_again",
                    models.BooleanField(
                        default=False,
                        help_text="Otherwise each extra adds one monster.",
                        verbose_name="An extra rolls the number appearing again",
                    ),
                ),
                (
                    "grind_amount",
                    models.PositiveSmallIntegerField(
                        default=2,
                        help_text="It stops at 0 and never touches saves.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(99),
                        ],
                        verbose_name="Guard lost to a Grind",
                    ),
                ),
                (
                    "treasure_compounds",
                    models.BooleanField(
                        default=False,
                        help_text="255 → 229 → 206. Otherwise 10% of the original: 255 → 229 → 204.",
                        verbose_name="Treasure loses 10% of its current value",
                    ),
                ),
                (
                    "miss_hits_next",
                    models.BooleanField(
                        default=False,
                        help_text="A d20 that names an empty slot hits the next filled one.",
                        verbose_name="No near misses",
                    ),
                ),
            ],
            options={
                "verbose_name": "expedition ruleset",
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Upkeep",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=60, unique=True)),
            ],
            options={
                "verbose_name": "upkeep kind",
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="GrindOrder",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=100)),
                (
                    "conditions",
                    models.TextField(
                        help_text="In the order that Fear the Dark’s Grind gives them, a line each.",
                        max_length=1260,
                        validators=[rules.models.tables.validate_conditions],
                    ),
                ),
                (
                    "owner",
                    models.ForeignKey(
                        blank=True,
                        editable=False,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name": "Grind order",
                "ordering": ["name", "id"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Table",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=100)),
                (
                    "dice",
                    rules.fields.DiceField(
                        help_text="Such as d12, 2d6, d% or d66.",
                        max_length=60,
                        validators=[rules.models.tables.validate_table_dice],
                    ),
                ),
                (
                    "owner",
                    models.ForeignKey(
                        blank=True,
                        editable=False,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["name", "id"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Row",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "low",
                    models.IntegerField(
                        validators=[
                            django.core.validators.MinValueValidator(-1000000),
                            django.core.validators.MaxValueValidator(1000000),
                        ],
                        verbose_name="from",
                    ),
                ),
                (
                    "high",
                    models.IntegerField(
                        blank=True,
                        validators=[
                            django.core.validators.MinValueValidator(-1000000),
                            django.core.validators.MaxValueValidator(1000000),
                        ],
                        verbose_name="to",
                    ),
                ),
                (
                    "text",
                    models.CharField(help_text="Dice in the text are rolled.", max_length=2000),
                ),
                (
                    "appearing",
                    rules.fields.DiceField(
                        blank=True, max_length=60, verbose_name="number appearing"
                    ),
                ),
                (
                    "sign",
                    models.CharField(
                        blank=True, help_text="What the party finds on Spoor.", max_length=500
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rows",
                        to="rules.table",
                    ),
                ),
            ],
            options={
                "ordering": ["low", "high", "id"],
            },
        ),
        migrations.CreateModel(
            name="Environment",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=100)),
                (
                    "owner",
                    models.ForeignKey(
                        blank=True,
                        editable=False,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "grind_order",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        to="rules.grindorder",
                        verbose_name="Grind order",
                    ),
                ),
                (
                    "encounters",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="rules.table",
                    ),
                ),
                (
                    "events",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="rules.table",
                    ),
                ),
            ],
            options={
                "ordering": ["name", "id"],
                "abstract": False,
            },
        ),
    ]
