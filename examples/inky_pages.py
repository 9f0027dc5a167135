"""Prints how much of each page of a scan is ink, decoding one at a time: inky_pages.py SCAN"""

import sys

import numpy as np

import pixwind

binarize = pixwind.Pipeline("-otsu")
for number, page in enumerate(pixwind.Pages(sys.argv[1]), start=1):
    is_white = np.asarray(binarize(page))
    print(f"page {number}: {1 - is_white.mean():.0%} ink")
