"""A form that was open while someone else saved. Each keeps their own changes."""

from functools import cached_property
from typing import Any
from zlib import crc32

from django import forms

from rules.engine.words import excerpt


def _digest(value: Any) -> str:
    text = "" if value is None else str(value).replace("\r\n", "\n").strip()
    return f"{crc32(text.encode(errors='replace')):x}"


class MergingForm(forms.BaseModelForm):  # type: ignore[type-arg]
    """Its hidden `was` field has a digest of what each of the others showed.

    Django's `show_hidden_initial` would send every text twice, and a page has a hundred rows.
    """

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._merged = [name for name, field in self.fields.items() if not field.widget.is_hidden]
        self.fields["was"] = forms.CharField(
            required=False, widget=forms.HiddenInput, initial=lambda: _written(self._stored)
        )

    @cached_property
    def _stored(self) -> dict[str, str]:
        return {name: _digest(self[name].initial) for name in self._merged}

    @cached_property
    def _shown(self) -> dict[str, str]:
        sent = dict(each.partition("=")[::2] for each in (self["was"].data or "").split())
        return {name: sent[name] for name in self._merged if name in sent}

    @cached_property
    def changed_data(self) -> list[str]:
        """From what was shown, which may not be what is stored by now."""
        usual = [name for name in super().changed_data if name not in ("was", *self._shown)]
        return usual + [
            name for name, was in self._shown.items() if _digest(self[name].data) != was
        ]

    def clean(self) -> Any:
        clashes = {}
        for name, was in self._shown.items():
            if was == self._stored[name] or not self.instance.pk or name in self.errors:
                continue
            if name not in self.changed_data:
                self.cleaned_data[name] = self.fields[name].clean(self[name].initial)
            elif _digest(self[name].data) != self._stored[name]:
                now = excerpt(str(self[name].initial or ""), 300)
                self.add_error(name, f"Meanwhile this became “{now}”. Save again to replace that.")
                clashes[name] = self._stored[name]
        if clashes:
            self.data = self.data.copy()  # type: ignore[attr-defined]
            self.data[self.add_prefix("was")] = _written(self._shown | clashes)
        return super().clean()


def _written(digests: dict[str, str]) -> str:
    return " ".join(f"{name}={digest}" for name, digest in digests.items())
