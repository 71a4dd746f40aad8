"""A real nginx on loopback, with the configuration that the docs give."""

import shutil
import ssl
import subprocess
from pathlib import Path

from tests.server import comes_to_listen, free_port

SITE = Path(__file__).parents[2] / "docs" / "nginx.conf"
NGINX = shutil.which("nginx") or shutil.which("/usr/sbin/nginx")
OPENSSL = shutil.which("openssl")

# What the system's own nginx.conf would put round the site.
MAIN = """
daemon off;
master_process off;
pid nginx.pid;
error_log main-error.log;
events {}
http {
    access_log main-access.log;
    client_body_temp_path temp;
    proxy_temp_path temp;
    fastcgi_temp_path temp;
    uwsgi_temp_path temp;
    scgi_temp_path temp;
    include site.conf;
}
"""


def as_from_1_29_7(site):
    """Spells out that version's defaults, which keep connections to the servers open."""
    site = site.replace("}", "keepalive 32; }", 1)
    if "proxy_set_header Connection" in site:
        return site
    return site.replace("proxy_pass", 'proxy_set_header Connection ""; proxy_pass')


class Nginx:
    def __init__(self, folder):
        self.folder, self.port, self.plain_port = folder, free_port(), free_port()
        self.upstreams = free_port(), free_port()
        self.url = f"https://localhost:{self.port}"

    @property
    def log(self):
        return "".join(path.read_text() for path in self.folder.glob("*.log"))

    def _configure(self):
        """Only names, ports, paths and defaults are changed."""
        site = SITE.read_text()
        for theirs, ours in {
            "127.0.0.1:8001": f"127.0.0.1:{self.upstreams[0]}",
            "127.0.0.1:8002": f"127.0.0.1:{self.upstreams[1]}",
            "listen 443 ": f"listen 127.0.0.1:{self.port} ",
            "listen 80;": f"listen 127.0.0.1:{self.plain_port};",
            "https://games.example.org": self.url,
            "games.example.org": "localhost",
            "/etc/ssl/grindstone": str(self.folder),
            "/var/log/nginx": str(self.folder),
        }.items():
            assert theirs in site
            site = site.replace(theirs, ours)
        assert site.count("listen ") == site.count("listen 127.0.0.1:")
        (self.folder / "site.conf").write_text(as_from_1_29_7(site))
        (self.folder / "nginx.conf").write_text(MAIN)

    def _certify(self):
        request = "req -x509 -newkey rsa:2048 -nodes -keyout privkey.pem -out fullchain.pem"
        subject = "-subj /CN=localhost -addext subjectAltName=DNS:localhost"
        command = [OPENSSL, *request.split(), *subject.split()]
        subprocess.run(command, cwd=self.folder, check=True, capture_output=True)
        self.tls = ssl.create_default_context(cafile=self.folder / "fullchain.pem")

    def __enter__(self):
        self._configure()
        self._certify()
        self.process = subprocess.Popen(
            [NGINX, "-p", self.folder, "-c", "nginx.conf", "-e", "stderr"]
        )
        if comes_to_listen(self.process, self.port):
            return self
        raise AssertionError(f"nginx did not start:\n{self.log}")

    def __exit__(self, *error):
        self.process.kill()
        self.process.wait()
