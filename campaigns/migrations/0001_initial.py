import django.core.validators
import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import campaigns.models.accounts
import campaigns.models.campaign
import campaigns.models.characters
import campaigns.models.expedition
import rules.fields


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("rules", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Invitation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "token",
                    models.CharField(
                        default=campaigns.models.campaign.new_token,
                        editable=False,
                        max_length=32,
                        unique=True,
                    ),
                ),
                ("expires_at", models.DateTimeField(default=campaigns.models.accounts.in_a_week)),
            ],
        ),
        migrations.CreateModel(
            name="Campaign",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                ("archived", models.BooleanField(default=False)),
                ("house_rules", models.JSONField(blank=True, default=dict)),
                (
                    "save_names",
                    models.JSONField(
                        default=campaigns.models.campaign.default_saves, verbose_name="saves"
                    ),
                ),
                (
                    "action_names",
                    models.JSONField(
                        default=campaigns.models.campaign.default_actions, verbose_name="Actions"
                    ),
                ),
                (
                    "round_seconds",
                    models.PositiveSmallIntegerField(
                        default=10,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(999),
                        ],
                        verbose_name="seconds in a combat round",
                    ),
                ),
                (
                    "turn_minutes",
                    models.PositiveSmallIntegerField(
                        default=10,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(999),
                        ],
                        verbose_name="minutes in a dungeon turn",
                    ),
                ),
                (
                    "watch_hours",
                    models.PositiveSmallIntegerField(
                        default=4,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(999),
                        ],
                        verbose_name="hours in a watch",
                    ),
                ),
                (
                    "tracks_gear",
                    models.BooleanField(
                        default=False,
                        help_text="For a crew that wants full character sheets.",
                        verbose_name="Keep Guard and gear without an expedition",
                    ),
                ),
                (
                    "sheets_locked",
                    models.BooleanField(
                        default=False,
                        help_text="Players can look, but change nothing.",
                        verbose_name="Sheets are read-only",
                    ),
                ),
                (
                    "odds_hidden",
                    models.BooleanField(
                        default=False,
                        help_text="They still see the pool.",
                        verbose_name="Hide the odds from players",
                    ),
                ),
                (
                    "invite_token",
                    models.CharField(
                        default=campaigns.models.campaign.new_token,
                        editable=False,
                        max_length=32,
                        unique=True,
                    ),
                ),
                (
                    "display_token",
                    models.CharField(
                        default=campaigns.models.campaign.new_token,
                        editable=False,
                        max_length=32,
                        unique=True,
                    ),
                ),
                ("revision", models.PositiveIntegerField(default=0, editable=False)),
                ("gm_revision", models.PositiveIntegerField(default=0, editable=False)),
                ("access_revision", models.PositiveIntegerField(default=0, editable=False)),
                (
                    "changed_at",
                    models.DateTimeField(default=django.utils.timezone.now, editable=False),
                ),
                (
                    "party_changed_at",
                    models.DateTimeField(default=django.utils.timezone.now, editable=False),
                ),
                (
                    "crew_ruleset",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        to="rules.crewruleset",
                        verbose_name="crew rules",
                    ),
                ),
                (
                    "gms",
                    models.ManyToManyField(related_name="campaigns", to=settings.AUTH_USER_MODEL),
                ),
                (
                    "owner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "ruleset",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        to="rules.ruleset",
                        verbose_name="expedition rules",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Character",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("archived", models.BooleanField(default=False)),
                ("name", models.CharField(max_length=60)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("present", "With the party"),
                            ("away", "Away"),
                            ("retired", "Retired"),
                            ("dead", "Dead"),
                        ],
                        default="present",
                        max_length=8,
                    ),
                ),
                (
                    "guard",
                    models.PositiveSmallIntegerField(
                        default=6,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(999),
                        ],
                        verbose_name="Guard",
                    ),
                ),
                (
                    "guard_dice",
                    rules.fields.DiceField(
                        default="1d6",
                        max_length=60,
                        validators=[campaigns.models.characters.validate_guard_dice],
                        verbose_name="Guard dice",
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
                    "save2_max",
                    models.PositiveSmallIntegerField(
                        default=10,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(999),
                        ],
                        verbose_name="second save’s maximum",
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
                (
                    "save3_max",
                    models.PositiveSmallIntegerField(
                        default=10,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(999),
                        ],
                        verbose_name="third save’s maximum",
                    ),
                ),
                (
                    "slots",
                    models.PositiveSmallIntegerField(
                        default=10,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(20),
                        ],
                        verbose_name="own slots",
                    ),
                ),
                (
                    "coins",
                    models.PositiveIntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(1000000000),
                        ],
                    ),
                ),
                ("conditions", models.JSONField(blank=True, default=list)),
                ("ratings", models.JSONField(default=campaigns.models.characters.no_ratings)),
                ("plan", models.JSONField(blank=True, default=dict)),
                ("notes", models.TextField(blank=True, max_length=20000)),
                (
                    "gm_notes",
                    models.TextField(blank=True, max_length=20000, verbose_name="GM notes"),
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
            name="Crew",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("archived", models.BooleanField(default=False)),
                ("name", models.CharField(max_length=80)),
                (
                    "tier",
                    models.PositiveSmallIntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(6),
                        ],
                    ),
                ),
                (
                    "friction",
                    models.PositiveSmallIntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(999),
                        ],
                    ),
                ),
                (
                    "entropy",
                    models.PositiveSmallIntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(999),
                        ],
                    ),
                ),
                (
                    "remainder",
                    models.PositiveSmallIntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(999),
                        ],
                    ),
                ),
                ("burned", models.PositiveIntegerField(default=0)),
                (
                    "phase",
                    models.CharField(
                        choices=[
                            ("ready", "Ready"),
                            ("score", "Score"),
                            ("downtime", "Downtime"),
                            ("burned_out", "Burned out"),
                        ],
                        default="ready",
                        max_length=10,
                    ),
                ),
                ("cycle", models.PositiveIntegerField(default=0)),
                ("score", models.CharField(blank=True, max_length=80)),
                ("operation", models.CharField(blank=True, max_length=40)),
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
            name="Clock",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("archived", models.BooleanField(default=False)),
                ("name", models.CharField(max_length=80)),
                (
                    "segments",
                    models.PositiveSmallIntegerField(
                        default=8,
                        validators=[
                            django.core.validators.MinValueValidator(4),
                            django.core.validators.MaxValueValidator(12),
                        ],
                    ),
                ),
                (
                    "filled",
                    models.PositiveSmallIntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(12),
                        ],
                    ),
                ),
                ("private", models.BooleanField(default=False, verbose_name="only the GM sees it")),
                (
                    "reward",
                    models.PositiveSmallIntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(99),
                        ],
                        verbose_name="Entropy removed when done",
                    ),
                ),
                (
                    "major",
                    models.BooleanField(
                        default=False, verbose_name="a major project: Entropy goes to 0 when done"
                    ),
                ),
                ("rewarded", models.BooleanField(default=False)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="%(class)ss",
                        to="campaigns.campaign",
                    ),
                ),
                (
                    "crew",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="clocks",
                        to="campaigns.crew",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
                "abstract": False,
            },
        ),
        migrations.AddField(
            model_name="campaign",
            name="crew",
            field=models.OneToOneField(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="campaigns.crew",
            ),
        ),
        migrations.CreateModel(
            name="Boon",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("archived", models.BooleanField(default=False)),
                ("text", models.CharField(blank=True, max_length=200, verbose_name="boon")),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="%(class)ss",
                        to="campaigns.campaign",
                    ),
                ),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, to="campaigns.character"
                    ),
                ),
                (
                    "crew",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="boons",
                        to="campaigns.crew",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Entry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("turn", models.PositiveIntegerField(default=0)),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                ("author", models.CharField(max_length=160)),
                ("by_gm", models.BooleanField(default=True)),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("edit", "Edit"),
                            ("play", "Play"),
                            ("undo", "Undo"),
                            ("redo", "Redo"),
                        ],
                        default="edit",
                        max_length=4,
                    ),
                ),
                ("label", models.CharField(max_length=120)),
                ("standing", models.BooleanField(default=True)),
                ("changes", models.JSONField(blank=True, null=True)),
                ("replay", models.JSONField(blank=True, null=True)),
                ("key", models.UUIDField(blank=True, null=True)),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entries",
                        to="campaigns.campaign",
                    ),
                ),
            ],
            options={
                "verbose_name": "journal entry",
                "verbose_name_plural": "journal",
            },
        ),
        migrations.CreateModel(
            name="DowntimeAction",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("cycle", models.PositiveIntegerField()),
                ("pool", models.SmallIntegerField(default=0)),
                ("faces", models.JSONField(blank=True, default=list)),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, to="campaigns.character"
                    ),
                ),
                (
                    "crew",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="actions",
                        to="campaigns.crew",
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
            ],
            options={
                "ordering": ["id"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Expedition",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("archived", models.BooleanField(default=False)),
                ("name", models.CharField(max_length=80)),
                ("in_peril", models.BooleanField(default=True)),
                ("turn", models.PositiveIntegerField(default=0)),
                ("seconds", models.PositiveBigIntegerField(default=0)),
                (
                    "step",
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
                (
                    "pool",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(20),
                        ],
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
                (
                    "environment",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        to="rules.environment",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
                "abstract": False,
            },
        ),
        migrations.AddField(
            model_name="entry",
            name="expedition",
            field=models.ForeignKey(
                blank=True,
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="campaigns.expedition",
            ),
        ),
        migrations.AddField(
            model_name="campaign",
            name="expedition",
            field=models.OneToOneField(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="campaigns.expedition",
            ),
        ),
        migrations.CreateModel(
            name="FrictionRoll",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("archived", models.BooleanField(default=False)),
                ("pool", models.PositiveSmallIntegerField()),
                ("faces", models.JSONField()),
                ("operation", models.CharField(blank=True, max_length=40)),
                ("text", models.TextField(blank=True)),
                ("revealed", models.BooleanField(default=False)),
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
        migrations.AddField(
            model_name="crew",
            name="roll",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                to="campaigns.frictionroll",
            ),
        ),
        migrations.CreateModel(
            name="Item",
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
                ("archived", models.BooleanField(default=False)),
                (
                    "offset",
                    models.PositiveSmallIntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(20),
                        ],
                    ),
                ),
                (
                    "wear",
                    models.CharField(
                        choices=[("sound", "Sound"), ("damaged", "Damaged"), ("broken", "Broken")],
                        default="sound",
                        max_length=8,
                        verbose_name="condition",
                    ),
                ),
                (
                    "uses",
                    models.PositiveSmallIntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(999),
                        ],
                        verbose_name="uses left",
                    ),
                ),
                (
                    "worth",
                    models.PositiveIntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(1000000000),
                        ],
                        verbose_name="value now",
                    ),
                ),
                ("hits", models.PositiveIntegerField(default=0)),
                ("worn", models.BooleanField(default=False)),
                ("in_hand", models.BooleanField(default=False)),
                ("heavy", models.BooleanField(default=False, verbose_name="heavy load")),
                ("notes", models.TextField(blank=True, max_length=2000)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="%(class)ss",
                        to="campaigns.campaign",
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
                    "container",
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
        migrations.CreateModel(
            name="Event",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("quiet", "Quiet"),
                            ("respite", "Respite"),
                            ("grind", "Grind"),
                            ("inventory", "Inventory"),
                            ("environment", "Environment"),
                            ("spoor", "Spoor"),
                            ("encounter", "Encounter"),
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
                ("text", models.TextField()),
                ("detail", models.TextField(blank=True)),
                (
                    "tone",
                    models.CharField(
                        choices=[("plain", "Plain"), ("harm", "Harm"), ("calm", "Calm")],
                        default="plain",
                        max_length=5,
                    ),
                ),
                ("public", models.BooleanField(default=False)),
                ("cover", models.TextField(blank=True)),
                ("revealed", models.BooleanField(default=False)),
                ("key", models.CharField(blank=True, max_length=40)),
                ("routine", models.BooleanField(default=False)),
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
        migrations.CreateModel(
            name="LedgerLine",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("cycle", models.PositiveIntegerField()),
                ("cause", models.TextField()),
                ("friction", models.SmallIntegerField(default=0)),
                ("entropy", models.SmallIntegerField(default=0)),
                ("tier", models.SmallIntegerField(default=0)),
                (
                    "crew",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="ledger",
                        to="campaigns.crew",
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
            ],
            options={
                "ordering": ["id"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="PoolRoll",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("turn", models.PositiveIntegerField()),
                ("faces", models.JSONField()),
                ("pool_after", models.PositiveSmallIntegerField()),
                ("spoor_waiting", models.BooleanField()),
                ("house_rules", models.JSONField()),
                (
                    "entry",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="%(class)ss",
                        to="campaigns.entry",
                    ),
                ),
                (
                    "environment",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        to="rules.environment",
                    ),
                ),
                (
                    "expedition",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rolls",
                        to="campaigns.expedition",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Seat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "token",
                    models.CharField(
                        default=campaigns.models.campaign.new_token,
                        editable=False,
                        max_length=32,
                        unique=True,
                    ),
                ),
                ("joined_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seats",
                        to="campaigns.campaign",
                    ),
                ),
                (
                    "character",
                    models.OneToOneField(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="campaigns.character",
                    ),
                ),
                (
                    "wants",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="campaigns.character",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Spoor",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("archived", models.BooleanField(default=False)),
                ("rows", models.JSONField(blank=True, default=list)),
                ("extras", models.PositiveSmallIntegerField(default=0)),
                ("turn", models.PositiveIntegerField()),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="%(class)ss",
                        to="campaigns.campaign",
                    ),
                ),
                (
                    "environment",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=campaigns.models.expedition.protect_if_waiting,
                        to="rules.environment",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Timer",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("archived", models.BooleanField(default=False)),
                ("name", models.CharField(max_length=160)),
                ("seconds", models.PositiveBigIntegerField()),
                ("left", models.PositiveBigIntegerField()),
                ("private", models.BooleanField(default=False, verbose_name="only the GM sees it")),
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
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(fields=["campaign", "id"], name="campaigns_e_campaig_06932a_idx"),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(
                fields=["expedition", "kind", "id"], name="campaigns_e_expedit_0c8b0f_idx"
            ),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.UniqueConstraint(fields=("campaign", "key"), name="key_used_once"),
        ),
        migrations.AddIndex(
            model_name="poolroll",
            index=models.Index(fields=["expedition", "id"], name="campaigns_p_expedit_21b97b_idx"),
        ),
    ]
