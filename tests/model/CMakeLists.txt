kineo_test(model SOURCES model_test.cpp LIBRARIES kineo::runtime)
