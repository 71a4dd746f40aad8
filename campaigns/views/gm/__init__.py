"""The GM's pages. `urls.py` puts every one of them behind `access.gm`."""
