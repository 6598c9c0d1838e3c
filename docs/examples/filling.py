import histocl

energy = histocl.regular(4, 0, 100, outside="flow", name="energy", label="Energy [GeV]")
particle = histocl.category(["e", "mu"], name="particle")

h = histocl.Histogram(energy, particle)
h.fill(energy=[12.5, 30, 140], particle="e")
h.fill([55.0, 60], ["mu", "e"], weights=0.5)

print(h.values()[:, 0])
# > [1.  1.  0.5 0. ]
print((h + h).counts[:, 0])
# > [0 2 2 2 0 2]
