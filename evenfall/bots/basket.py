"""The best way to spend a sum."""


def best_basket(purchases: list[tuple[int, int, float]], power: int) -> tuple[int, ...]:
    """Of purchases given as (label, cost, profit), the labels of those worth most within `power`."""
    baskets: dict[int, tuple[float, tuple[int, ...]]] = {0: (0.0, ())}
    for label, cost, profit in purchases:
        for spent, (worth, labels) in list(baskets.items()):
            total = spent + cost
            if total <= power and (total not in baskets or baskets[total][0] < worth + profit):
                baskets[total] = (worth + profit, (*labels, label))
    return max(baskets.values())[1]
