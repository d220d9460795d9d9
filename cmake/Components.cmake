# Sets kineo_components to the libraries to build: those in KINEO_COMPONENTS and those they use, lowest first.

set(kineo_backends sdl gl)

block(PROPAGATE kineo_components)
  set(all runtime image formats raster kineo ${kineo_backends})
  set(image_uses runtime)
  set(formats_uses runtime image)
  set(raster_uses runtime image)
  set(kineo_uses runtime image formats raster)
  set(sdl_uses runtime image raster)
  set(gl_uses runtime image raster)

  set(default kineo)
  if(PROJECT_IS_TOP_LEVEL)
    list(APPEND default ${kineo_backends})
  endif()
  list(JOIN all ", " choices)
  set(KINEO_COMPONENTS ${default} CACHE STRING "The libraries to build, with those they use: any of ${choices}")

  set(needed runtime)
  foreach(component IN LISTS KINEO_COMPONENTS)
    if(NOT component IN_LIST all)
      message(FATAL_ERROR "KINEO_COMPONENTS holds \"${component}\"; it is a list, parted by semicolons, of ${choices}")
    endif()
    list(APPEND needed ${component} ${${component}_uses})
  endforeach()

  list(JOIN needed "|" needed)
  set(kineo_components ${all})
  list(FILTER kineo_components INCLUDE REGEX "^(${needed})$")
endblock()
