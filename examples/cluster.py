"""Thumbnails of many files, on a Dask cluster of this machine: cluster.py FOLDER FILE..."""

import sys

from distributed import Client

import pixwind.dask

if __name__ == "__main__":
    folder, *files = sys.argv[1:]
    # For other machines: Client("tcp://scheduler:8786")
    with Client(n_workers=2, host="127.0.0.1", dashboard_address="127.0.0.1:0"):
        results = pixwind.dask.map_files("-thumbnail 200x200", files, folder, format="jpg")
    for result in results:
        print(result.output if result.ok else result.error)
