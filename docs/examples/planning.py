import histocl
import numpy as np

ages = np.array([34.0, 7, 61, 18, 45, 29, 100, 12])

plan = histocl.HistogramPlan(ages, histocl.regular(10, 0, 100), max_items=1000)
total = plan(ages)
plan.accumulate(total, ages + 10)
print(total.counts)
# > [1 3 3 2 2 1 1 1 0 0]
