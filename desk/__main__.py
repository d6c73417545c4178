"""`python -m desk`, and the executable's entry point."""

from desk.cli.main import main

if __name__ == "__main__":
    main()
