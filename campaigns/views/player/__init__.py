"""The players' pages. Their templates get only the values of `campaigns.presenters.player`."""
