import pytest

from tests import postgres
from tests.needs import require
from tests.server import Server, database_of_tests
from tests.wire import Browser


@pytest.fixture
def alone(tmp_path):
    """The environment of a server with a new data folder, on SQLite."""
    return {"GRINDSTONE_DATA": tmp_path / "data", "DATABASE_URL": None}


@pytest.fixture
def cluster():
    require(postgres.programs(), "No PostgreSQL server: install one (apt install postgresql).")
    with postgres.Cluster() as running:
        yield running


@pytest.fixture(scope="package")
def shared_server(django_db_setup):
    """Two workers on the tests' own database, whichever kind that is."""
    with Server(database_of_tests(), "--workers=2") as running:
        yield running


@pytest.fixture
def server(shared_server, transactional_db):
    with shared_server.lent() as running:
        yield running


@pytest.fixture
def gm(server):
    return Browser(server.url).sign_in(server.setup_path()).campaign()
