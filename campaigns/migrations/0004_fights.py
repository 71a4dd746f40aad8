import django.core.validators
import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0003_data_of_old_events"),
    ]

    operations = [
        migrations.AddField(
            model_name="campaign",
            name="players_attack",
            field=models.BooleanField(
                default=True,
                help_text="Otherwise the GM rolls for all.",
                verbose_name="Players attack from their phones",
            ),
        ),
        migrations.AddField(
            model_name="character",
            name="called_for",
            field=models.CharField(blank=True, default="", max_length=200),
        ),
        migrations.AddField(
            model_name="character",
            name="called_save",
            field=models.CharField(
                blank=True,
                choices=[("save1", "save1"), ("save2", "save2"), ("save3", "save3")],
                default="",
                max_length=5,
            ),
        ),
        migrations.AddField(
            model_name="character",
            name="struck",
            field=models.JSONField(blank=True, default=list),
        ),
        migrations.AddField(
            model_name="event",
            name="aside",
            field=models.TextField(blank=True, default=""),
        ),
        migrations.AddField(
            model_name="expedition",
            name="checks",
            field=models.JSONField(blank=True, default=dict),
        ),
        migrations.AddField(
            model_name="expedition",
            name="from_safety",
            field=models.PositiveSmallIntegerField(
                blank=True,
                null=True,
                validators=[
                    django.core.validators.MinValueValidator(0),
                    django.core.validators.MaxValueValidator(999),
                ],
            ),
        ),
        migrations.AddField(
            model_name="expedition",
            name="heading",
            field=models.SmallIntegerField(
                default=0,
                validators=[
                    django.core.validators.MinValueValidator(-1),
                    django.core.validators.MaxValueValidator(1),
                ],
            ),
        ),
        migrations.AddField(
            model_name="timer",
            name="condition",
            field=models.CharField(blank=True, default="", max_length=40),
        ),
        migrations.CreateModel(
            name="Encounter",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("archived", models.BooleanField(default=False)),
                ("first_round", models.PositiveIntegerField(blank=True, null=True)),
                (
                    "step_before",
                    models.CharField(
                        choices=[
                            ("round", "Combat round"),
                            ("turn", "Dungeon turn"),
                            ("watch", "Watch"),
                        ],
                        default="turn",
                        max_length=5,
                    ),
                ),
                ("revealed", models.JSONField(blank=True, default=list)),
                (
                    "ending",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("defeated", "They were defeated"),
                            ("fled", "They fled"),
                            ("evaded", "The party got away"),
                            ("parleyed", "It ended in talk"),
                        ],
                        max_length=8,
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="%(class)ss",
                        to="campaigns.campaign",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Band",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("archived", models.BooleanField(default=False)),
                (
                    "name",
                    models.CharField(
                        help_text="Players see it, once it is revealed.", max_length=100
                    ),
                ),
                ("told", models.TextField(blank=True)),
                ("has_stats", models.BooleanField(default=True)),
                (
                    "guard",
                    models.PositiveSmallIntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(999),
                        ],
                        verbose_name="Guard",
                    ),
                ),
                (
                    "armor",
                    models.PositiveSmallIntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(99),
                        ],
                    ),
                ),
                (
                    "save1",
                    models.PositiveSmallIntegerField(
                        default=10,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(999),
                        ],
                        verbose_name="first save",
                    ),
                ),
                (
                    "save2",
                    models.PositiveSmallIntegerField(
                        default=10,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(999),
                        ],
                        verbose_name="second save",
                    ),
                ),
                (
                    "save3",
                    models.PositiveSmallIntegerField(
                        default=10,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(999),
                        ],
                        verbose_name="third save",
                    ),
                ),
                ("attacks", models.JSONField(blank=True, default=list)),
                (
                    "notes",
                    models.TextField(blank=True, help_text="Only GMs see these.", max_length=30000),
                ),
                (
                    "reaction",
                    models.TextField(blank=True, help_text="Only GMs see it.", max_length=10020),
                ),
                (
                    "morale",
                    models.PositiveSmallIntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(2),
                        ],
                    ),
                ),
                ("shaken", models.BooleanField(default=False, verbose_name="wants to flee")),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="%(class)ss",
                        to="campaigns.campaign",
                    ),
                ),
                (
                    "encounter",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, to="campaigns.encounter"
                    ),
                ),
            ],
            options={
                "verbose_name": "group of creatures",
                "verbose_name_plural": "groups of creatures",
                "ordering": ["id"],
                "abstract": False,
            },
        ),
        migrations.AddField(
            model_name="expedition",
            name="encounter",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="campaigns.encounter",
            ),
        ),
        migrations.CreateModel(
            name="Foe",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("archived", models.BooleanField(default=False)),
                (
                    "name",
                    models.CharField(
                        help_text="Players see it, once it is revealed.", max_length=110
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("up", "Standing"),
                            ("down", "Down"),
                            ("dead", "Dead"),
                            ("fled", "Fled"),
                        ],
                        default="up",
                        max_length=4,
                    ),
                ),
                (
                    "guard",
                    models.PositiveSmallIntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(999),
                        ],
                        verbose_name="Guard",
                    ),
                ),
                (
                    "guard_max",
                    models.PositiveSmallIntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(999),
                        ],
                        verbose_name="full Guard",
                    ),
                ),
                (
                    "save1",
                    models.PositiveSmallIntegerField(
                        default=10,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(999),
                        ],
                        verbose_name="first save",
                    ),
                ),
                (
                    "save1_max",
                    models.PositiveSmallIntegerField(
                        default=10,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(999),
                        ],
                        verbose_name="first save’s maximum",
                    ),
                ),
                (
                    "armor",
                    models.PositiveSmallIntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(99),
                        ],
                    ),
                ),
                ("struck", models.JSONField(blank=True, default=list)),
                (
                    "band",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, to="campaigns.band"
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="%(class)ss",
                        to="campaigns.campaign",
                    ),
                ),
            ],
            options={
                "verbose_name": "creature in play",
                "verbose_name_plural": "creatures in play",
                "ordering": ["id"],
                "abstract": False,
            },
        ),
    ]
