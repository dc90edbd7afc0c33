from math import exp

HEADS, LENGTH = 8, 64


def slope(head, heads=HEADS):
    return 2 ** (-8 * head / heads)


# scores[0] 离得最近
def weights(scores, rate):
    ws = []
    for gap, s in enumerate(scores):
        ws.append(exp(s - rate * gap))
    total = sum(ws)
    return [w / total for w in ws]


print("slope  nearest 8 tokens")
for head in range(1, HEADS + 1):
    rate = slope(head)
    ws = weights([0] * LENGTH, rate)
    near = sum(ws[:8])
    bar = "#" * round(20 * near)
    row = f"{rate:.4f} {near:4.0%}"
    print(row, bar)
