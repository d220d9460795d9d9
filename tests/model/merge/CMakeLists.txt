# A program of its own, because it replaces operator new.
kineo_test(merge LIBRARIES kineo::runtime)
