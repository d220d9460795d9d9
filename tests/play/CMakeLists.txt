kineo_test(play SOURCES ../support/allocations.cpp LIBRARIES kineo::runtime rapidcheck)
