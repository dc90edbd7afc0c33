BITS = 4

for pos in range(8):
    bits = f"{pos:0{BITS}b}"
    print(pos, "->", *bits)
