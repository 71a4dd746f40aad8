#!/usr/bin/env python
from campaigns.site.cli import main

if __name__ == "__main__":
    main()
