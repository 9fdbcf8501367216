def pytest_collectstart(collector):
    """nbval compares an object's `repr`. Its picture is too large to store in a notebook."""
    if hasattr(collector, "skip_compare"):
        collector.skip_compare += ("text/html",)
