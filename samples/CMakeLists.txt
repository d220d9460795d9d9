kineo_program(kineo-make-samples
  generator/atlas.cpp generator/coin.cpp generator/dusk.cpp generator/fields.cpp generator/hero.cpp
  generator/hero_parts.cpp generator/hero_pose.cpp generator/main.cpp generator/painter.cpp generator/rig.cpp
  generator/rig_library.cpp generator/sheet.cpp generator/slime.cpp generator/smooth.cpp)
target_link_libraries(kineo-make-samples PRIVATE kineo::image)
