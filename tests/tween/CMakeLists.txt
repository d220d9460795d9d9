kineo_test(tween SOURCES ../support/allocations.cpp LIBRARIES kineo::runtime rapidcheck)
