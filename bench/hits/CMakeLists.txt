target_sources(kineo-bench PRIVATE contacts.cpp)
