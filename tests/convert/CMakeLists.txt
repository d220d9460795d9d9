kineo_test(convert SOURCES convert_test.cpp losses_test.cpp players_test.cpp LIBRARIES kineo::kineo rapidcheck)
