"""Each person who arrives greets those who are there."""
print(sum(there for there in range(int(input()))))
