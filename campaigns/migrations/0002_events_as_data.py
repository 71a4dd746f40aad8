import django.core.validators
import django.db.models.deletion
from django.db import migrations, models

import rules.fields


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="campaign",
            name="free_seating",
            field=models.BooleanField(
                default=False,
                help_text="They can then read and edit any sheet that no phone holds.",
                verbose_name="Players change character without asking",
            ),
        ),
        migrations.AddField(
            model_name="event",
            name="code",
            field=models.CharField(blank=True, default="", max_length=40),
        ),
        migrations.AddField(
            model_name="event",
            name="values",
            field=models.JSONField(blank=True, default=dict),
        ),
        migrations.AddField(
            model_name="event",
            name="yours",
            field=models.TextField(blank=True, default=""),
        ),
        migrations.AddField(
            model_name="item",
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
            model_name="item",
            name="blast",
            field=models.BooleanField(
                default=False, verbose_name="blast: it strikes several targets at once"
            ),
        ),
        migrations.AddField(
            model_name="item",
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
            model_name="item",
            name="gm_notes",
            field=models.TextField(
                blank=True,
                default="",
                help_text="Only GMs see these.",
                max_length=2000,
                verbose_name="GM notes",
            ),
        ),
        migrations.AddField(
            model_name="poolroll",
            name="place",
            field=models.CharField(blank=True, default="", max_length=100),
        ),
        migrations.AddField(
            model_name="timer",
            name="character",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                to="campaigns.character",
            ),
        ),
        migrations.AddField(
            model_name="timer",
            name="item",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                to="campaigns.item",
            ),
        ),
        migrations.AlterField(
            model_name="character",
            name="gm_notes",
            field=models.TextField(
                blank=True,
                help_text="Only GMs see these.",
                max_length=20000,
                verbose_name="GM notes",
            ),
        ),
        migrations.AlterField(
            model_name="character",
            name="notes",
            field=models.TextField(
                blank=True, help_text="For the GMs and this character’s player.", max_length=20000
            ),
        ),
        migrations.AlterField(
            model_name="event",
            name="key",
            field=models.CharField(blank=True, max_length=80),
        ),
        migrations.AlterField(
            model_name="event",
            name="kind",
            field=models.CharField(
                choices=[
                    ("quiet", "Quiet"),
                    ("respite", "Respite"),
                    ("grind", "Grind"),
                    ("inventory", "Inventory"),
                    ("environment", "Environment"),
                    ("spoor", "Spoor"),
                    ("encounter", "Encounter"),
                    ("fight", "Fight"),
                    ("roll", "Roll"),
                    ("repair", "Repair"),
                    ("breather", "Breather"),
                    ("timer", "Timer"),
                    ("table", "Table"),
                    ("gear", "Gear"),
                    ("character", "Character"),
                    ("expedition", "Expedition"),
                    ("crew", "Crew"),
                    ("note", "Note"),
                    ("campaign", "Campaign"),
                    ("undo", "Undo"),
                ],
                max_length=12,
            ),
        ),
        migrations.AlterField(
            model_name="item",
            name="notes",
            field=models.TextField(
                blank=True, help_text="Every player can read these.", max_length=2000
            ),
        ),
        migrations.CreateModel(
            name="Involvement",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "character",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        to="campaigns.character",
                    ),
                ),
                (
                    "entry",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="%(class)ss",
                        to="campaigns.entry",
                    ),
                ),
                (
                    "event",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="others",
                        to="campaigns.event",
                    ),
                ),
                (
                    "item",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        to="campaigns.item",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
                "abstract": False,
            },
        ),
    ]
