"""Where a phone can reach this server, and where a request comes from."""

from contextlib import suppress
from ipaddress import IPv4Address, ip_address

import ifaddr
from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port

LOOPBACK_NAMES = ("localhost", "127.0.0.1", "[::1]")
VIRTUAL_INTERFACES = ("docker", "br-", "veth", "virbr", "vmnet", "tun", "utun")


def lan_addresses() -> list[str]:
    """This machine's addresses, from its interfaces, with the likeliest first."""
    if settings.IN_CONTAINER:
        # Its interfaces are on the container's own network, which no phone can reach.
        return []
    found = [
        (adapter.nice_name.startswith(VIRTUAL_INTERFACES), IPv4Address(each.ip))
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if each.is_IPv4
    ]
    found.sort(key=lambda each: (each[0], not each[1].is_private))
    return [str(ip) for _, ip in found if not (ip.is_loopback or ip.is_link_local)]


def origins(request: HttpRequest) -> list[str]:
    """What a link for another device can start with. Empty if only this machine gets through."""
    if settings.PUBLIC_URL:
        return [settings.PUBLIC_URL]
    if not settings.ON_LAN:
        return []
    name, port = split_domain_port(request.get_host())
    # The name that the GM came by is known to work, and in a container it alone does.
    names = ([] if name in LOOPBACK_NAMES else [name]) + lan_addresses()
    return [f"http://{each}{f':{port}' if port else ''}" for each in dict.fromkeys(names)]


def is_from_proxy(request: HttpRequest) -> bool:
    with suppress(ValueError):
        peer = ip_address(request.META.get("REMOTE_ADDR", ""))
        return any(peer in network for network in settings.PROXIES)
    return False


def client_address(request: HttpRequest) -> str | None:
    """Behind a proxy, the address that the proxy added last; a client can forge the rest."""
    if is_from_proxy(request):
        with suppress(ValueError):
            forwarded = request.headers.get("X-Forwarded-For", "")
            return str(ip_address(forwarded.rpartition(",")[2].strip()))
    peer: str | None = request.META.get("REMOTE_ADDR")
    return peer


def link(request: HttpRequest, path: str) -> str:
    """A link to hand to someone else."""
    best = next(iter(origins(request)), None)
    return best + path if best else request.build_absolute_uri(path)
