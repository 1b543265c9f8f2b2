"""The rules of the games: pure functions over frozen states, with no I/O, clock or global random.

The classes that are made by the thousand have no slots: a frozen class without them is built in a third
of the time.
"""
