"""Two servers on one PostgreSQL, behind nginx with HTTPS, as docs/hosting.md sets them up."""

import socket
from contextlib import ExitStack, closing
from urllib.parse import urlsplit

import pytest

from tests.hosting.nginx import NGINX, OPENSSL, Nginx
from tests.needs import require
from tests.server import Server
from tests.wire import Browser


@pytest.fixture
def nginx(tmp_path):
    require(NGINX and OPENSSL, "No nginx or no openssl: apt install nginx-light openssl.")
    with Nginx(tmp_path) as running:
        yield running


@pytest.fixture
def servers(nginx, cluster, tmp_path):
    """Started at once on an empty database, each with its own data folder, as on two hosts."""
    shared = {
        "DATABASE_URL": cluster.url,
        "GRINDSTONE_URL": nginx.url,
        "GRINDSTONE_SECRET_KEY": "the same on both " * 4,
    }
    both = [
        Server(shared | {"GRINDSTONE_DATA": tmp_path / str(port)}, port=port)
        for port in nginx.upstreams
    ]
    with ExitStack() as stack:
        for server in both:
            server.launch()
            stack.push(server)
        yield [server.wait() for server in both]
        assert not any("Traceback" in server.log for server in both)


def test_two_servers_behind_nginx_serve_one_campaign_live_over_https(nginx, servers):
    Browser(nginx.url, tls=nginx.tls).sign_in(servers[0].setup_path())
    gm = Browser(nginx.url, tls=nginx.tls).sign_in().campaign()
    phone = gm.seat("Isolde")
    page = gm.look()
    assert gm.link().startswith(f"{nginx.url}/join/")
    assert "max-age" in page.headers["Strict-Transport-Security"]
    assert "Secure" in page.headers["Set-Cookie"]
    assert gm.browser.get(page.find(r'href="(/static/css/base[^"]+)"')).status == 200

    # nginx takes its servers in turn, so the two streams are on different ones.
    with phone.stream() as first, phone.stream() as second:
        assert gm.turn("1 3 3").done
        revision = gm.revision()
        first.wait_for(revision)
        second.wait_for(revision)
    assert phone.revision() == revision
    assert all(f"127.0.0.1:{server.port} 200" in nginx.log for server in servers)

    servers[0].stop()
    assert gm.turn().done
    assert gm.turn().done

    for port in (nginx.plain_port, servers[1].port):
        plain = Browser(f"http://127.0.0.1:{port}").get("/about/")
        assert (plain.status, plain.headers["Location"]) == (301, f"{nginx.url}/about/")


def test_secret_links_stay_out_of_the_logs_and_of_other_sites_referrers(nginx, servers):
    admin = Browser(nginx.url, tls=nginx.tls).sign_in(servers[0].setup_path())
    admin.submit("/account/invitations/")
    gm = admin.campaign()
    welcome = admin.get("/account/invitations/").find(r"(/welcome/[\w-]+/)")
    links = [urlsplit(link).path for link in (gm.link(), gm.link("display"), welcome)]
    links.append(servers[0].setup_path())
    printed = [len(server.log) for server in servers]

    def follow_them_all():
        stranger = Browser(nginx.url, tls=nginx.tls)
        for link in links:
            yield stranger.get(link)
            yield stranger.get(f"{link}mistyped")
            yield stranger.get(f"/sign-in/?next={link}", {"Referer": nginx.url + link})
            yield stranger.send(link, "no=csrf", {"Referer": nginx.url + link})

    assert {reply.headers["Referrer-Policy"] for reply in follow_them_all()} == {"same-origin"}
    Browser(f"http://127.0.0.1:{nginx.plain_port}").get(links[0])
    for server in servers:
        server.stop()
    assert {reply.status for reply in follow_them_all()} == {502}

    ours = "".join(server.log[start:] for server, start in zip(servers, printed, strict=True))
    for link in links:
        _, kind, token, _ = link.split("/")
        assert f"/{kind}/-" in nginx.log
        assert f"/{kind}/…" in ours
        assert token not in nginx.log + ours


def test_nginx_keeps_no_idle_connection_that_a_server_could_close_under_a_post(nginx):
    with (
        socket.create_server(("127.0.0.1", nginx.upstreams[0])) as upstream,
        closing(Browser(nginx.url, tls=nginx.tls).connect()) as visitor,
    ):
        visitor.request("GET", "/")
        upstream.settimeout(60)
        with upstream.accept()[0] as passed_on:
            assert b"\r\nConnection: close\r\n" in passed_on.recv(4096)
