"""The time and memory that it takes to stream every table of the export."""

import gc
from time import perf_counter

from django.test import Client

from benchmarks.filling import multiply_archive
from benchmarks.measuring import peak_megabytes


def export_costs() -> list[dict[str, float]]:
    """Of this site's data, and then of ten times as much, which it leaves there."""
    client = Client(headers={"host": "127.0.0.1"})
    tables = [table["name"] for table in client.get("/api/v1/export/").json()["results"]]
    rows = []

    def stream() -> None:
        count = 0
        for table in tables:
            response = client.get(f"/api/v1/export/{table}.ndjson")
            if response.status_code != 200:
                raise SystemExit(f"The export of {table} answered {response.status_code}.")
            count += sum(block.count(b"\n") for block in response)
        rows.append(count)

    def measured() -> dict[str, float]:
        gc.collect()
        start = perf_counter()
        return {"MB": peak_megabytes(stream), "s": perf_counter() - start}

    # Modules, rulebooks and the games' tables load on first use, and would pad both sides.
    stream()
    one = measured()
    multiply_archive(10)
    ten = measured()
    if rows[-1] < 9 * rows[0]:
        raise SystemExit(f"Ten times the data gave {rows[-1]} rows against {rows[0]}.")
    return [one, ten]
