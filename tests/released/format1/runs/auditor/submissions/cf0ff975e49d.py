import matplotlib.pyplot as plt

years = [2019, 2020, 2021, 2022, 2023]
fig, ax = plt.subplots(figsize=(4, 3))
ax.plot(years, [31, 35, 42, 47, 55], color="blue", label="Museum")
ax.plot(years, [62, 58, 66, 71, 69], color="orange", label="Library")
ax.plot(years, [12, 19, 15, 24, 28], color="green", label="Theatre")
ax.set_title("Annual Visits by Venue")
ax.set_xlabel("Year")
ax.set_ylabel("Visits (thousands)")
ax.legend()
fig.savefig("chart.png")
