"""Mutation testing: would a test fail if an operator in the code, or a number or date of the law, were wrong?

The operators are our own, because mutmut passes over decorated functions, as most rules are, and cosmic-ray rewrites
a file and starts the tests afresh for each mutant. Their operators alone, as parso or libcst edits, would replace
only a few short tables in `operators`, and neither knows `all_of`, `any_of` or `not_` or drops an operand of `and`.
"""
