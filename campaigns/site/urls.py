from django.contrib import admin
from django.contrib.auth.views import LoginView, LogoutView
from django.urls import include, path
from django.views.generic import TemplateView

from campaigns.forms.people.accounts import AdminSignInForm, SignInForm
from campaigns.views import backups, campaign_import, health, home, odds
from campaigns.views.people import account_closing, accounts
from campaigns.views.player import display, joining

admin.site.site_header = admin.site.site_title = "Grindstone admin"
admin.site.login_form = AdminSignInForm
sign_in = LoginView.as_view(template_name="accounts/sign_in.html", form_class=SignInForm)

urlpatterns = [
    path("", home.home, name="home"),
    path("campaigns/new/", home.new_campaign, name="new-campaign"),
    path("campaigns/import/", campaign_import.import_campaign, name="import-campaign"),
    path("campaigns/samples/", home.add_samples, name="add-samples"),
    path("campaigns/deleted/<int:deleted_id>/restore/", home.restore, name="restore-campaign"),
    path("campaigns/deleted/<int:deleted_id>/purge/", home.purge, name="purge-campaign"),
    path("campaigns/<int:campaign_id>/", include("campaigns.views.gm.urls")),
    path("play/<int:campaign_id>/", include("campaigns.views.player.urls")),
    path("join/<slug:token>/", joining.join, name="join"),
    path("display/<slug:token>/", display.show, name="display"),
    path("display/<slug:token>/stream/", display.stream, name="display-stream"),
    path("display/<slug:token>/pictures/<str:picture>", display.picture, name="display-picture"),
    path("odds/", odds.compare, name="odds"),
    path("about/", TemplateView.as_view(template_name="about.html"), name="about"),
    path("health/", health.check, name="health"),
    path("setup/<slug:token>/", accounts.set_up, name="setup"),
    path("welcome/<slug:token>/", accounts.welcome, name="welcome"),
    path("sign-in/", sign_in, name="sign-in"),
    path("sign-out/", LogoutView.as_view(), name="sign-out"),
    path("account/", accounts.account, name="account"),
    path("account/leave/", account_closing.leave, name="leave"),
    path("account/gms/<int:user_id>/remove/", account_closing.remove, name="remove-account"),
    path("account/gms/<int:user_id>/reopen/", account_closing.reopen, name="reopen-account"),
    path("account/invitations/", accounts.invitations, name="invitations"),
    path("account/invitations/<int:invitation_id>/withdraw/", accounts.withdraw, name="withdraw"),
    path("backups/", backups.show, name="backups"),
    path("admin/", admin.site.urls),
]
