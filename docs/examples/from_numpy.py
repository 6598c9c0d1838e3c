import histocl
import numpy as np

ages = np.array([34.0, 7, 61, 18, 45, 29, 100, 12])

counts, edges = histocl.histogram(ages, bins=10, range=(0, 100))
print(counts)
# > [1 2 1 1 1 0 1 0 0 1]

offsets, items = histocl.group(ages, histocl.regular(10, 0, 100))
print("from 10 to 19:", items[offsets[1] : offsets[2]])
# > from 10 to 19: [3 7]
