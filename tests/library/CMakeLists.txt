kineo_test(library LIBRARIES kineo::formats kineo::raster)
