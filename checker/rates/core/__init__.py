"""The trusted part of the engine: exact algebra, signs, orders of growth and the summation lemmas.

Something is zero only if the algebra cancels it, and is not zero only if its sign is proved.
"""
