import matplotlib.pyplot as plt

plt.figure(figsize=(4, 3))
plt.bar(["Ash", "Elm", "Oak"], [12, 30, 21], color="green")
plt.title("Trees Planted")
plt.ylabel("Trees")
plt.savefig("chart.png")
