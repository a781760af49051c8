"""The product is right, but 1 is not allowed."""
print(1, input())
