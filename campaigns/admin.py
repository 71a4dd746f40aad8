"""Game state in Django admin. An edit goes through the journal; history cannot be edited at all."""

from typing import Any, TypeVar

from django import forms
from django.contrib import admin
from django.db.models import Model
from django.http import HttpRequest, HttpResponse

from campaigns import journal
from campaigns.actions import campaigns, characters, crews, items
from campaigns.forms.base import EditForm
from campaigns.forms.characters import MAXIMUMS
from campaigns.models import Campaign, Character, Crew, Entry, Event, Item, LedgerLine, PoolRoll
from campaigns.models.characters import SAVES
from rules.engine.errors import Refusal

Row = TypeVar("Row", bound=Model)


class ReadOnlyAdmin(admin.ModelAdmin[Row]):
    actions = None
    show_full_result_count = False

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Row | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Row | None = None) -> bool:
        return False


class JournaledForm(EditForm, forms.ModelForm[Any]):
    refusal: Refusal | None = None

    def clean(self) -> None:
        super().clean()
        if self.refusal:
            raise forms.ValidationError(str(self.refusal))


class JournaledAdmin(ReadOnlyAdmin[Row]):
    """Hands the fields that were changed to an action, as the GM's own forms do."""

    form = JournaledForm
    editable: list[str]

    def edit(self, game: journal.Game, pk: int, changes: dict[str, Any]) -> None:
        raise NotImplementedError

    def has_change_permission(self, request: HttpRequest, obj: Row | None = None) -> bool:
        allowed = admin.ModelAdmin.has_change_permission(self, request, obj)
        return allowed and not getattr(obj, "archived", False)

    def get_fields(self, request: HttpRequest, obj: Row | None = None) -> list[Any]:
        return [*self.editable, *self.readonly_fields]

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        author = journal.Author(f"{request.user.get_username()} (admin)")
        with journal.write(getattr(obj, "campaign", obj), author) as game:
            self.edit(game, obj.pk, form.arguments())

    def change_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        try:
            return super().change_view(request, *args, **kwargs)
        except Refusal as refusal:
            # The rules are checked as the edit is saved. Go round again, to show why not.
            request.refusal = refusal  # type: ignore[attr-defined]
            return super().change_view(request, *args, **kwargs)

    def get_form(
        self, request: HttpRequest, obj: Row | None = None, change: bool = False, **kwargs: Any
    ) -> Any:
        form: Any = super().get_form(request, obj, change, **kwargs)
        form.refusal = getattr(request, "refusal", None)
        return form


@admin.register(Campaign)
class CampaignAdmin(JournaledAdmin[Campaign]):
    list_display = ["name", "owner", "ruleset", "crew_ruleset", "changed_at", "archived"]
    list_filter = ["archived", "ruleset", "crew_ruleset"]
    list_select_related = ["owner", "ruleset", "crew_ruleset"]
    search_fields = ["name", "owner__username"]
    editable = ["name", "ruleset", "crew_ruleset", "tracks_gear", "sheets_locked", "odds_hidden"]
    readonly_fields = ["owner", "gms", "house_rules", "archived"]
    view_on_site = False

    def edit(self, game: journal.Game, pk: int, changes: dict[str, Any]) -> None:
        campaigns.configure(game, **changes)


@admin.register(Character)
class CharacterAdmin(JournaledAdmin[Character]):
    list_display = ["name", "campaign", "status", "guard", "archived"]
    list_filter = ["status", "archived", "campaign"]
    search_fields = ["name", "campaign__name"]
    editable = ["name", "status", "guard", "guard_dice", *SAVES, *MAXIMUMS, "coins", "notes"]
    readonly_fields = ["campaign", "slots", "conditions", "ratings", "archived"]

    def edit(self, game: journal.Game, pk: int, changes: dict[str, Any]) -> None:
        characters.edit(game, pk, **changes)


@admin.register(Item)
class ItemAdmin(JournaledAdmin[Item]):
    list_display = ["name", "campaign", "character", "kind", "wear", "archived"]
    list_filter = ["kind", "wear", "archived", "campaign"]
    list_select_related = ["campaign", "character"]
    search_fields = ["name", "character__name", "campaign__name"]
    editable = ["name", "wear", "uses", "max_uses", "value", "worth", "burn_minutes", "notes"]
    readonly_fields = ["campaign", "kind", "size", "capacity", "character", "container", "archived"]

    def edit(self, game: journal.Game, pk: int, changes: dict[str, Any]) -> None:
        items.edit(game, pk, **changes)


@admin.register(Crew)
class CrewAdmin(JournaledAdmin[Crew]):
    list_display = ["name", "campaign", "tier", "friction", "entropy", "phase"]
    list_filter = ["phase", "tier", "campaign"]
    search_fields = ["name", "campaign__name"]
    editable = ["name", "tier", "friction", "entropy"]
    readonly_fields = ["campaign", "phase", "cycle", "score", "remainder", "archived"]

    def edit(self, game: journal.Game, pk: int, changes: dict[str, Any]) -> None:
        if game.campaign.crew_id != pk:
            raise Refusal("This crew is no longer in play, and its record stays as it is.")
        crews.correct(game, "by the admin", **changes)


class EventInline(admin.TabularInline[Event, Entry]):
    model = Event
    fields = ["kind", "text", "detail", "public", "revealed"]


@admin.register(Entry)
class EntryAdmin(ReadOnlyAdmin[Entry]):
    list_display = ["label", "kind", "campaign", "author", "at", "standing"]
    list_filter = ["kind", "standing", "campaign"]
    search_fields = ["label", "author"]
    inlines = [EventInline]


@admin.register(PoolRoll)
class PoolRollAdmin(ReadOnlyAdmin[PoolRoll]):
    list_display = ["turn", "expedition", "faces", "pool_after"]
    list_filter = ["entry__standing", "expedition__campaign"]


@admin.register(LedgerLine)
class LedgerLineAdmin(ReadOnlyAdmin[LedgerLine]):
    list_display = ["cause", "crew", "cycle", "friction", "entropy", "tier"]
    list_filter = ["entry__standing", "crew"]
    search_fields = ["cause"]
