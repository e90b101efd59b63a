"""`littlegames serve`: the table in the browser."""

import argparse
from contextlib import closing

from . import options

PORT = 8642


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add, ports = parser.add_argument, options.whole_number(0, 65_535)
    add("--host", default="127.0.0.1", help="0.0.0.0 opens it to the local network")
    add(
        "--port", type=ports, default=PORT, metavar="N", help=f"default: {PORT}; 0 picks a free one"
    )
    add("--data", type=options.file_path, metavar="DIR", help="where tables are kept")


def run(args: argparse.Namespace) -> None:
    from platformdirs import user_data_path

    from littlegames.web.addresses import listen
    from littlegames.web.app import make_app, serve
    from littlegames.web.limits import Limits
    from littlegames.web.store import Store

    folder = args.data or user_data_path("littlegames", appauthor=False)
    # A blank host would mean every network, which nobody should get by accident.
    listener, addresses = listen(args.host.strip("[] ") or "127.0.0.1", args.port)
    with listener, closing(Store(folder)) as store:
        app = make_app(store, addresses, Limits())
        print(f"Open {addresses.here} in your browser.")
        if addresses.network:
            print(f"Others on your network can open {addresses.network}")
        elif addresses.shared:
            print("This machine does not seem to be on a network.")
        else:
            print(
                "Only this computer can reach it; --host 0.0.0.0 lets in friends on your network."
            )
        print(f"Tables are kept in {folder}. Ctrl-C stops the server.", flush=True)
        serve(app, listener)
