from itertools import groupby
from math import log2

# 只算一个方向
EXACT, BUCKETS, FAR = 8, 16, 128


def bucket(gap):
    if gap < EXACT:
        return gap
    span = log2(FAR / EXACT)
    part = log2(gap / EXACT) / span
    wide = BUCKETS - EXACT
    b = EXACT + int(part * wide)
    return min(b, BUCKETS - 1)


print("bucket  gaps")
gaps = range(1000)
for b, group in groupby(gaps, bucket):
    held, *more = group
    if more:
        held = f"{held}-{more[-1]}"
    print(f"{b:6}  {held}")
