kineo_test(skeleton SOURCES ../support/allocations.cpp LIBRARIES kineo::runtime rapidcheck)
