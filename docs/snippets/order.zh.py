from math import cos, exp, sin, sqrt

WORDS = ["我", "打", "他"]
D = 4


# 随意编的词向量
def embed(word):
    seed = 0
    for letter in word:
        seed = seed * 10 + ord(letter)
    js = range(8, 8 + D)
    return [sin(seed / j) for j in js]


# 加上位置
def add_position(x, pos):
    for j in range(0, D, 2):
        angle = pos / 10000 ** (j / D)
        x[j] += sin(angle)
        x[j + 1] += cos(angle)


def weight(q, k):
    s = 0
    for j in range(D):
        s += q[j] * k[j]
    return exp(s / sqrt(D))


# 打分、分配、混合
def attend(q, xs):
    ws = [weight(q, k) for k in xs]
    out = [0] * D
    for n, v in enumerate(xs):
        share = ws[n] / sum(ws)
        for j in range(D):
            out[j] += share * v[j]
    return out


def read(words, position):
    xs = [embed(w) for w in words]
    if position:
        for pos, x in enumerate(xs):
            add_position(x, pos)
    return [attend(q, xs) for q in xs]


for on in (False, True):
    print("position:", on)
    for words in (WORDS, WORDS[::-1]):
        me = words.index(WORDS[0])
        v = read(words, on)[me]
        row = [f"{x:+.2f}" for x in v]
        print(*words, *row)
