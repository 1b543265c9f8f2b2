"""Starts the `tracker` program."""

import gc


def main() -> int:
    # Loading makes many objects and no garbage. The collector is turned on again once that is done.
    gc.disable()
    from tracker import cli

    return cli.main()


if __name__ == "__main__":
    raise SystemExit(main())
