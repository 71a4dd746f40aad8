from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.urls import path

from campaigns.site.urls import urlpatterns as real

urlpatterns = [path("constant/", login_required(lambda request: HttpResponse("ok"))), *real]
