"""`littlegames serve`: the table in the browser."""

from __future__ import annotations

import argparse
from contextlib import closing
from ipaddress import ip_network
from typing import TYPE_CHECKING

from littlegames.support.errors import blame
from littlegames.support.signals import keeping_work
from littlegames.web.limits import Limits

from . import options

if TYPE_CHECKING:
    from littlegames.web.addresses import Addresses

PORT = 8642


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add, ports = parser.add_argument, options.whole_number(0, 65_535)
    add(
        "--host",
        default="127.0.0.1",
        help="the address to listen on; 0.0.0.0 lets in your network (default: 127.0.0.1)",
    )
    add(
        "--port",
        type=ports,
        default=PORT,
        metavar="N",
        help=f"the port to listen on; 0 picks a free one (default: {PORT})",
    )
    add(
        "--data",
        type=options.file_path,
        metavar="DIR",
        help="the folder in which to keep the games (default: your data folder)",
    )
    add(
        "--public-url",
        metavar="URL",
        help="the address that players use, if the server is behind an HTTPS proxy or tunnel",
    )
    add(
        "--proxy",
        type=_network,
        action="append",
        default=[],
        metavar="ADDRESS",
        help="trust the proxy at this address to say who each visitor is; repeat for more",
    )
    add(
        "--tables-per-address",
        type=options.whole_number(1, Limits.open_tables),
        default=Limits.tables_an_address,
        metavar="N",
        help="how many tables one address may have open; this computer has no such limit "
        f"(default: {Limits.tables_an_address})",
    )


def run(args: argparse.Namespace) -> None:
    from platformdirs import user_data_path

    from littlegames.web.addresses import listen, public_url
    from littlegames.web.app import make_app, serve
    from littlegames.web.storage.store import Store

    with blame("--public-url"):
        public = None if args.public_url is None else public_url(args.public_url)
    folder = args.data or user_data_path("littlegames", appauthor=False)
    # A blank host would mean every network, which nobody should get by accident.
    listener, addresses = listen(args.host.strip("[] ") or "127.0.0.1", args.port)
    addresses = addresses._replace(public=public, proxies=tuple(args.proxy))
    with keeping_work(), listener, closing(Store(folder)) as store:
        app = make_app(store, addresses, Limits(tables_an_address=args.tables_per_address))
        print(f"Open {addresses.for_host} in your browser.")
        print(*_who_can_reach(addresses), sep="\n")
        print(f"Tables are kept in {folder}. Ctrl-C stops the server.", flush=True)
        serve(app, listener)


def _network(text: str) -> str:
    try:
        return str(ip_network(text.strip("[] "), strict=False))
    except ValueError:
        raise argparse.ArgumentTypeError(
            f"must be like 127.0.0.1 or 10.0.0.0/8, not {text[:50]!r}"
        ) from None


def _who_can_reach(addresses: Addresses) -> list[str]:
    lines = [f"Others on your network can open {url}  {label}" for url, label in addresses.networks]
    if addresses.public:
        forwarding = f"Your proxy must forward it to {addresses.here}"
        lines.insert(0, f"Invites use that address too. {forwarding}")
        if not addresses.proxies:
            lines.append(
                "Without --proxy, the limits count everyone who comes through it as one visitor."
            )
    elif addresses.for_host != addresses.here:
        lines.append(
            "A browser keeps each address apart: any tables, history and drafts that you began "
            f"at {addresses.here} are still there."
        )
    if lines:
        return lines
    if addresses.shared:
        return ["This machine does not seem to be on a network."]
    return ["Only this computer can reach it; --host 0.0.0.0 lets in friends on your network."]
