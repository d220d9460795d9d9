kineo_program(kineo-make-samples)
kineo_add_folders(kineo-make-samples generator)
target_link_libraries(kineo-make-samples PRIVATE kineo::image)
