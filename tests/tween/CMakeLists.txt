kineo_test(tween SOURCES tween_test.cpp ../support/allocations.cpp LIBRARIES kineo::runtime rapidcheck)
