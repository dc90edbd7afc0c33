from random import Random

LINES = 6
SEED = 0
# 0 is the start, 1 the end
DEPTH = 0.5


def prompt(lines, depth):
    roll = Random(SEED).random
    ids = list(range(1, lines + 1))
    ids.sort(key=lambda _: roll())
    codes = {}
    for i in ids:
        code = 1000 + 9000 * roll()
        codes[i] = int(code)
    # Move this one only
    wanted = ids.pop(0)
    at = round(depth * (lines - 1))
    ids.insert(at, wanted)
    for i in ids:
        code = codes[i]
        print(f"locker {i}: {code}")
    print(f"Code of locker {wanted}?")
    return codes[wanted]


answer = prompt(LINES, DEPTH)
print("\n--- answer:", answer)
