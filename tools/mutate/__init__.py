"""Mutation testing: would a test fail if a comparison in the rules, or a number or date of the law, were wrong?"""
