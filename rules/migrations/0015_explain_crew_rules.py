import django.core.validators
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("rules", "0014_own_dice"),
    ]

    operations = [
        migrations.AlterField(
            model_name="crewruleset",
            name="burn_per_entropy",
            field=models.PositiveSmallIntegerField(
                default=2,
                help_text="Counted over one Score, and rounded down.",
                validators=[
                    django.core.validators.MinValueValidator(1),
                    django.core.validators.MaxValueValidator(20),
                ],
                verbose_name="Friction burned to vent 1 Entropy",
            ),
        ),
        migrations.AlterField(
            model_name="crewruleset",
            name="collapse_at",
            field=models.PositiveSmallIntegerField(
                default=4,
                help_text="It must then relocate, finish a major project or burn out.",
                validators=[
                    django.core.validators.MinValueValidator(1),
                    django.core.validators.MaxValueValidator(20),
                ],
                verbose_name="Entropy at which the crew collapses",
            ),
        ),
        migrations.AlterField(
            model_name="crewruleset",
            name="strain_above",
            field=models.PositiveSmallIntegerField(
                default=6,
                help_text="It is a warning, and changes no roll.",
                validators=[
                    django.core.validators.MinValueValidator(0),
                    django.core.validators.MaxValueValidator(20),
                ],
                verbose_name="Friction above this is serious strain",
            ),
        ),
    ]
