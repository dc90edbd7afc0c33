LAYERS, HEADS, WIDTH = 32, 32, 4096


# Numbers changed
def touched(n):
    once = n * WIDTH
    pairs = n * n * HEADS
    return {
        "add": once,
        "rotate": 2 * once * LAYERS,
        "bias": pairs * LAYERS,
    }


short = touched(1000)
long = touched(10000)
print("tokens   1000    10000")
for name in short:
    a, b = short[name], long[name]
    # M is a million
    print(
        f"{name:6} {a / 1e6:5.0f}M",
        f"{b / 1e6:7.0f}M  x{b // a}",
    )
