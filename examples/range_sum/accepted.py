_, left, right = map(int, input().split())
print(sum(map(int, input().split()[left - 1 : right])))
