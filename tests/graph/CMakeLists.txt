kineo_test(graph SOURCES ../support/allocations.cpp LIBRARIES kineo::runtime rapidcheck)
