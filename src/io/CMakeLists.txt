target_sources(kineo_image PRIVATE files.cpp staged_file.cpp)
