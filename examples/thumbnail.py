"""A thumbnail from file to file, and another through NumPy: thumbnail.py INPUT OUTPUT MIRRORED"""

import sys

import numpy as np

import pixwind

source, output, mirrored = sys.argv[1:]

thumb = pixwind.Pipeline().resize("25%").unsharp(sigma=1)
thumb.run(source, output)

pixels = np.asarray(pixwind.read(source))
pixwind.write(mirrored, thumb(pixels[:, ::-1]))
