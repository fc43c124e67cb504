import gc


def pytest_sessionfinish():
    gc.freeze()  # or a worker spends seconds collecting cached terms, and xdist interrupts it
