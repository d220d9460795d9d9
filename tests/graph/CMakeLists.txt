kineo_test(graph SOURCES graph_test.cpp idle_test.cpp ../support/allocations.cpp LIBRARIES kineo::runtime rapidcheck)
