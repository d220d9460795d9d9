kineo_test(formats SOURCES achx_test.cpp bank_test.cpp load_test.cpp LIBRARIES kineo::formats)
