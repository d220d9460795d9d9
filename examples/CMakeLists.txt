# Each example takes the samples' folder, checks its own outcome, and tells by its exit status.
foreach(example character panel rollback)
  kineo_program(example-${example} ${example}.cpp)
  target_link_libraries(example-${example} PRIVATE kineo::kineo)
  add_test(NAME example.${example} COMMAND example-${example} ${PROJECT_SOURCE_DIR}/samples)
endforeach()
