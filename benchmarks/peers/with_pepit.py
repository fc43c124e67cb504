"""The worst case of the subgradient method in PEPit, for the one horizon T = 40."""

from PEPit.examples.unconstrained_convex_minimization import wc_subgradient_method

HORIZON = 40
print(wc_subgradient_method(M=1, n=HORIZON - 1, gamma=HORIZON**-0.5, verbose=-1))
