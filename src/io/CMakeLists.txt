target_sources(kineo_image PRIVATE confined_files.cpp files.cpp staged_files.cpp)
