kineo_test(convert SOURCES convert_test.cpp LIBRARIES kineo::kineo rapidcheck)
